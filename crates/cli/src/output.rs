//! Where results go. A file is written beside its place and then moved there, so it is never seen half written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;
use triline_solver::{Options, Stopped};

use crate::progress::Progress;
use crate::settings::Settings;

pub struct Output {
    writer: BufWriter<Sink>,
}

struct Sink {
    place: Place,
    name: String,
    has_written: bool,
    has_failed: bool,
}

enum Place {
    Stdout(Progress),
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    Staged(NamedTempFile, PathBuf),
}

impl Output {
    /// The file at `path`, or standard output.
    pub fn open(path: Option<&Path>, settings: &Settings) -> Result<Self> {
        let output = Self::open_with(path, &settings.progress)?;
        if let Place::Staged(file, _) = &output.writer.get_ref().place {
            settings.signals.remove_on_exit(file.path());
        }
        Ok(output)
    }

    /// The same, for writing that is over in a moment.
    pub fn open_with(path: Option<&Path>, progress: &Progress) -> Result<Self> {
        let (place, name) = match path.filter(|&path| path != Path::new("-")) {
            None => (Place::Stdout(progress.clone()), "standard output".into()),
            Some(path) => {
                (stage(path).with_context(|| format!("cannot write {}", path.display()))?, path.display().to_string())
            }
        };
        Ok(Self {
            writer: BufWriter::with_capacity(1 << 15, Sink { place, name, has_written: false, has_failed: false }),
        })
    }

    /// Runs `work`, and keeps what it wrote even if it then fails or is interrupted. An old file stays as it is if
    /// nothing was written, or if the writing itself failed.
    pub fn keep<T>(mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let result = work(&mut self);
        let kept = self.commit();
        result.and_then(|value| kept.map(|()| value))
    }

    /// Runs `work`, and keeps what it wrote only if it succeeds.
    pub fn whole<T>(mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let _span = tracing::info_span!("write", to = self.writer.get_ref().name).entered();
        let value = work(&mut self)?;
        self.commit().map(|()| value)
    }

    fn commit(mut self) -> Result<()> {
        self.flush()?;
        if let (Sink { place: Place::Staged(file, path), name, has_written: true, has_failed: false }, _) =
            self.writer.into_parts()
        {
            file.as_file()
                .sync_all()
                .and_then(|()| Ok(file.persist(path)?))
                .with_context(|| format!("cannot write {name}"))?;
        }
        Ok(())
    }
}

fn stage(path: &Path) -> io::Result<Place> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok(Place::Direct(File::options().write(true).open(path)?));
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // It is the target of a link that is replaced, not the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let file = tempfile::Builder::new().prefix(".triline-").make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Place::Staged(file, path))
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.place {
            Place::Stdout(progress) => {
                progress.around(|| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
            }
            Place::Direct(file) => file.write_all(bytes),
            Place::Staged(file, _) => file.as_file_mut().write_all(bytes),
        };
        (self.has_written, self.has_failed) = (true, self.has_failed || written.is_err());
        written
            .map(|()| bytes.len())
            .map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `out`, until the timeout or the control of `options` says stop. Then every write and flush fails.
pub fn stoppable<'a>(out: &'a mut dyn Write, options: &Options) -> impl Write + use<'a> {
    Stoppable { out, clock: options.start_clock() }
}

struct Stoppable<'a, F> {
    out: &'a mut dyn Write,
    clock: F,
}

impl<F: Fn() -> Option<Stopped>> Write for Stoppable<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.clock)().map_or_else(|| self.out.write(bytes), |stopped| Err(io::Error::other(stopped)))
    }

    fn flush(&mut self) -> io::Result<()> {
        (self.clock)().map_or_else(|| self.out.flush(), |stopped| Err(io::Error::other(stopped)))
    }
}

/// One line on standard output.
pub fn print_line(settings: &Settings, line: impl std::fmt::Display) -> Result<()> {
    Output::open(None, settings)?.whole(|out| Ok(writeln!(out, "{line}")?))
}

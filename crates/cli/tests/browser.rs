//! The pages in headless Chromium, driven over its debugging pipe. `CHROMIUM` names the program.
#![cfg(target_os = "linux")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use common::{Desk, SAMPLE, SOLUTION};
use serde_json::{Value, json};

const NASTY: &str = r#"<script>alert("x")</script> & 'it'"#;
const PHONE_WIDTH: u32 = 360;

struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    events: Vec<Value>,
}

impl Browser {
    fn start(desk: &Desk) -> Self {
        let script = r#"exec "${CHROMIUM:-chromium}" --headless --disable-gpu --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --disable-quic --user-data-dir=profile --remote-debugging-pipe \
            $([ "$(id -u)" = 0 ] && echo --no-sandbox) 3<&0 4>&1 >/dev/null 2>&1"#;
        let mut child = desk.shell(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut browser =
            Self { replies: BufReader::new(child.stdout.take().unwrap()), child, session: None, events: Vec::new() };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session = Some(
            browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take(),
        );
        for domain in ["Page", "Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let phone = json!({ "width": PHONE_WIDTH, "height": 740, "deviceScaleFactor": 2, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", phone);
        browser
    }

    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.replies.read_until(0, &mut bytes).unwrap();
        serde_json::from_slice(bytes.strip_suffix(&[0]).expect("Chromium is running")).unwrap()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut message = json!({ "id": 1, "method": method, "params": params });
        self.session.iter().for_each(|session| message["sessionId"] = session.clone());
        write!(self.child.stdin.as_ref().unwrap(), "{message}\0").unwrap();
        loop {
            let mut reply = self.receive();
            if reply["id"] == 1 {
                assert!(reply["error"].is_null() && reply["result"]["exceptionDetails"].is_null(), "{reply}");
                return reply["result"].take();
            }
            self.events.push(reply);
        }
    }

    fn eval(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true, "awaitPromise": true }))
            ["result"]["value"]
            .take()
    }

    fn text(&mut self, selector: &str) -> String {
        self.eval(&format!("document.querySelector('{selector}').textContent")).as_str().unwrap().into()
    }

    fn open(&mut self, desk: &Desk, file: &str) {
        self.events.clear();
        self.call("Page.navigate", json!({ "url": format!("file://{}", desk.path(file).display()) }));
        while !self.events.iter().any(|event| event["method"] == "Page.loadEventFired") {
            let event = self.receive();
            assert_ne!(event["method"], "Page.javascriptDialogOpening");
            self.events.push(event);
        }
    }

    fn press(&mut self, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key }));
    }

    fn click(&mut self, id: &str) {
        self.eval(&format!("document.getElementById('{id}').click()"));
    }

    fn frame(&mut self) -> usize {
        self.text("#frame").split(' ').next().unwrap().parse().unwrap()
    }

    /// Nothing was logged, nothing was fetched, and nothing sticks out past a phone's edge.
    fn assert_clean(&mut self) {
        assert!(self.eval("document.documentElement.scrollWidth").as_u64().unwrap() <= PHONE_WIDTH.into());
        let count = |methods: &[&str]| {
            self.events.iter().filter(|event| methods.iter().any(|method| event["method"] == *method)).count()
        };
        assert_eq!(
            count(&["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"]),
            0,
            "{:?}",
            self.events
        );
        let is_fetch =
            |event: &&Value| event["params"]["request"]["url"].as_str().is_some_and(|url| !url.starts_with("data:"));
        assert_eq!(self.events.iter().filter(is_fetch).count(), 1, "only the page itself");
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Closing the pipe closes the browser.
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_player_moves_and_ends_at_the_solution_with_the_counters_of_stats() {
    let desk = Desk::new();
    desk.write("titled.txt", &format!("{NASTY}\n{SAMPLE}"));
    desk.output("triline puzzle solve titled.txt --animate --strategy naive,auto -o race.html");
    let mut browser = Browser::start(&desk);
    browser.open(&desk, "race.html");
    assert_eq!((browser.text("h1"), browser.frame()), (NASTY.into(), 1));
    browser.click("next");
    browser.press("ArrowRight");
    browser.press("ArrowRight");
    browser.click("back");
    assert_eq!(browser.frame(), 3);
    browser.eval("slider.value = 20; slider.dispatchEvent(new Event('input'))");
    assert_eq!(browser.frame(), 21);
    browser.press("+");
    browser.press(" ");
    browser.eval("new Promise(done => setInterval(() => slider.value > 22 && done(), 10))");
    browser.click("play");
    assert_eq!(browser.text("#play"), "Play");
    let captions = browser.eval("film.lanes[0].map(shot => shot.caption).join()");
    assert!(["Guess", "Conflict", "Undo"].iter().all(|word| captions.as_str().unwrap().contains(word)));

    browser.press("End");
    let grids = browser.eval(
        "[...document.querySelectorAll('.cells')].map(lane => [...lane.children].map(use =>
            document.querySelector(use.getAttribute('href') + ' rect').getAttribute('fill') == '#ffffff' ? 'W' : 'B').join(''))",
    );
    assert_eq!(grids, json!([SOLUTION.replace('\n', ""), SOLUTION.replace('\n', "")]));
    let stats = desk.run("triline puzzle solve sample.txt --strategy naive --stats").stderr;
    let words: Vec<&str> = stats.split(' ').collect();
    assert!(browser.text(".counters").contains(&format!("nodes {} · conflicts {} ", words[1], words[3])), "{stats}");
    browser.assert_clean();
}

#[test]
#[ignore = "needs Chromium"]
fn every_other_page_is_clean_and_keeps_a_file_name_as_text() {
    let (desk, name) = (Desk::new(), NASTY.replace('/', ""));
    desk.write(&name, &format!("{SAMPLE}\n{}\n4\nBBB-\n----\n----\n----\n", common::empty(30)));
    desk.run("for kind in html svg; do triline puzzle solve '<'* --to $kind > still.$kind; done");
    desk.output("triline puzzle hint sample.txt --all -o hints.html; triline no3 solve --size 8 --animate --frames 20 -o search.html");
    desk.output("triline no3 solve --size 26 --moves | triline no3 play --size 26 --animate -o game.html");
    let mut browser = Browser::start(&desk);
    browser.open(&desk, "still.svg");
    assert_eq!(
        (browser.text("title"), browser.eval("document.querySelector('script, parsererror')")),
        (name.clone(), Value::Null)
    );
    browser.open(&desk, "still.html");
    assert!(browser.text("h1") == name && browser.text("body").contains("No solution"));
    browser.assert_clean();
    for (page, ending) in
        [("hints.html", "Solved."), ("game.html", "The board is finished."), ("search.html", "Solved.")]
    {
        browser.open(&desk, page);
        browser.click("last");
        assert!(browser.text(".caption").ends_with(ending), "{page}");
        browser.assert_clean();
    }
    assert!(browser.text("body").contains("Thinned: "));
}

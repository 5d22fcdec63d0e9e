//! Pages that need no other file. The templates escape every text; only our own SVG and JSON go in as they are.

use std::io::Write;

use askama::Template;
use serde_json::json;

use super::film::{Film, Shot, draw_mark};
use super::panel::{CELL, Look, MARGIN};
use super::scene::Scene;
use super::{Figure, svg};
use crate::WriteError;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: &'a str,
    /// Each figure, with the caption and SVG of each of its parts.
    figures: Vec<(&'a Figure, Vec<(&'a str, String)>)>,
}

pub(super) fn write_page(out: &mut dyn Write, figures: &[Figure]) -> Result<(), WriteError> {
    let parts =
        |figure| Figure::parts(figure).map(|(caption, scene)| (caption, svg::document(&scene, caption))).collect();
    let title = figures.first().map_or("", |figure| &figure.title);
    Ok(Page { title, figures: figures.iter().map(|figure| (figure, parts(figure))).collect() }.write_into(out)?)
}

#[derive(Template)]
#[template(path = "player.html")]
struct Player<'a> {
    title: &'a str,
    film: &'a Film,
    /// The id and SVG of each look and mark.
    sprites: Vec<(String, String)>,
    overlay: Scene,
    data: String,
}

pub(super) fn write_player(out: &mut dyn Write, film: &Film) -> Result<(), WriteError> {
    // A shot names each cell's look by a letter.
    let mut looks: Vec<Look> = Vec::new();
    let letter = |index: usize| char::from(b'a' + index as u8);
    let mut shot = |shot: &Shot| {
        let mut index_of = |look: &Look| {
            looks.iter().position(|known| known == look).unwrap_or_else(|| {
                looks.push(*look);
                looks.len() - 1
            })
        };
        let cells: String = shot.looks.iter().map(|look| letter(index_of(look))).collect();
        let marks: Vec<_> =
            shot.marks.iter().map(|(at, action)| (at.index(film.panel.columns), action.name())).collect();
        json!({
            "cells": cells, "marks": marks, "caption": shot.caption,
            "step": shot.step, "nodes": shot.stats.nodes, "conflicts": shot.stats.conflicts, "depth": shot.depth,
        })
    };
    let lanes: Vec<Vec<_>> = film.lanes.iter().map(|lane| lane.shots.iter().map(&mut shot).collect()).collect();
    let data = json!({ "columns": film.panel.columns, "cell": CELL, "margin": MARGIN, "lanes": lanes, "timeline": film.timeline() });

    let sprite = |id: String, draw: &dyn Fn(&mut Scene)| {
        let mut scene = Scene::default();
        draw(&mut scene);
        (id, svg::elements(&scene))
    };
    let cells =
        looks.iter().enumerate().map(|(index, look)| sprite(letter(index).into(), &|scene| look.draw(scene, [0.0; 2])));
    let marks = film
        .legend()
        .iter()
        .map(|&(action, _)| sprite(action.name().into(), &|scene| draw_mark(scene, action, [0.0; 2])));
    // Nothing in a script element may look like a tag.
    let data = data.to_string().replace('<', "\\u003c");
    Ok(Player { title: &film.title, film, sprites: cells.chain(marks).collect(), overlay: film.panel.draw(&[]), data }
        .write_into(out)?)
}

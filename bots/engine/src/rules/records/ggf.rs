//! The Generic Game Format of GGS and NBoard, `(;GM[Othello]BO[8 CELLS *]B[F5]W[F6];)`, and the
//! Smart Game Format that it comes from, `(;GM[2]SZ[8];B[f5];W[f6])`.

use super::properties::{Property, Tree};
use super::{About, Cause, Draft, Form, Line, Lines};
use crate::rules::game::{Move, Position};
use crate::rules::notation::{normalise, parse_move, Played};

const SIDES: [&str; 2] = ["B", "W"];
/// SGF's marks on squares, which play nothing.
const MARKS: [&str; 5] = ["CR", "MA", "SL", "SQ", "TR"];

/// Whether a game opens on this line, or a part of one that would pass for a comment.
pub fn starts(text: &str) -> bool {
    let before = text.split_once("(;").map(|(before, _)| before);
    let node = text.trim_start().strip_prefix(';');
    let name = node.and_then(|node| Some(node.split_once('[')?.0));
    before.is_some_and(|before| !before.contains(['#', ';', '%']))
        || name.is_some_and(|name| name.len() <= 2 && name.starts_with(char::is_alphabetic))
        || text.trim() == "("
}

/// Whether text opens a game, and no variation.
fn opens_game(text: &str) -> bool {
    let opens = |start: &str| {
        text.get(..5)
            .is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    opens("(;GM[") || opens("(;FF[")
}

/// Reads the games that open on this line. The last may go on over further lines.
pub fn read<P: Position>(first: Line, lines: &mut Lines) -> Vec<Draft<P>> {
    let (mut games, mut tree) = (Vec::new(), Tree::new(first.0));
    let mut next = Some(first);
    while let Some((line, text)) = next {
        for (at, mark) in text.char_indices().chain([(text.len(), ' ')]) {
            if mark == '(' && (tree.is_closed || tree.is_open() && opens_game(&text[at..])) {
                games.push(game(std::mem::replace(&mut tree, Tree::new(line))));
            } else if tree.is_closed && "#%".contains(mark) {
                break;
            }
            tree.take(line, mark);
        }
        let goes_on = |(_, text): &Line| !text.find('(').is_some_and(|at| opens_game(&text[at..]));
        next = tree.is_open().then(|| lines.next_if(goes_on)).flatten();
    }
    games.push(game(tree));
    games
}

/// Reads `F5`, `F5/eval/seconds` or NBoard's `F5 eval seconds`.
pub fn read_move<P: Position>(value: &str) -> Result<Move, String> {
    parse_move::<P>(value.split(['/', ' ']).next().unwrap_or_default())
}

/// SGF may also write a square as two letters, and a pass as nothing.
fn read_point<P: Position>(tree: &Tree, value: &str) -> Option<Move> {
    let in_letters = || match *value.to_ascii_lowercase().as_bytes() {
        _ if tree.find("GM") != "2" => None,
        [] | [b't', b't'] => P::PASS,
        [x @ b'a'..=b'h', y @ b'a'..=b'h'] => P::move_at((x - b'a').into(), (y - b'a').into()),
        _ => None,
    };
    read_move::<P>(value).ok().or_else(in_letters)
}

fn game<P: Position>(tree: Tree) -> Draft<P> {
    // A part of a game without its start is no record of its own.
    let is_part = !tree.is_open() && !tree.is_closed;
    let mut draft = Draft::new(tree.line, if is_part { Form::List } else { Form::Tagged });
    draft.about = about(&tree);
    if let Some((line, why)) = tree.fault.clone() {
        draft.check(line, Err(why));
    }
    let start = start(&tree).map(|start| draft.played = Played::new(start));
    draft.check(tree.line, start);
    for property in &tree.main_line {
        if draft.fault.is_none() {
            let outcome = play(&mut draft.played, &tree, property);
            draft.check(property.line, outcome);
        }
    }
    if !tree.is_closed {
        let moves = draft.played.written;
        let why = format!("it is cut short after move {moves}: no `)` ends it");
        draft.check(tree.line, Err(why));
    }
    draft
}

fn play<P: Position>(played: &mut Played<P>, tree: &Tree, it: &Property) -> Result<(), String> {
    let (name, value) = (it.name.as_str(), it.value.trim());
    let shown = || format!("{name}[{:.12}]", value.escape_debug().to_string());
    let swallows_a_move = value.rsplit_once('[').is_some_and(|(before, after)| {
        before.ends_with(['B', 'W', 'b', 'w']) && read_point::<P>(tree, after).is_some()
    });
    if swallows_a_move {
        return Err(format!("a `]` is missing in {}", shown()));
    }
    if let Some(seat) = SIDES.iter().position(|&side| side == name) {
        let written = read_point::<P>(tree, value).ok_or_else(|| played.no_move(value))?;
        return played.add(written, Some(seat));
    }
    let is_among_moves = (played.written > 0 || name.len() == 1) && !MARKS.contains(&name);
    match is_among_moves && !value.is_empty() && read_point::<P>(tree, value).is_some() {
        true => Err(format!("{} holds a move, but is not B or W", shown())),
        false => Ok(()),
    }
}

fn about(tree: &Tree) -> About {
    let place = [tree.find("EV"), tree.find("PC")];
    let place = place.into_iter().find(|it| !it.is_empty());
    let (winner, cause) = result(&normalise(tree.find("RE")));
    About {
        title: format!("{} {}", place.unwrap_or_default(), tree.find("DT"))
            .trim()
            .into(),
        players: ["PB", "PW"].map(|name| tree.find(name).into()),
        winner,
        cause,
    }
}

/// From SGF's `W+R`, or from black's lead in GGF, as in `-64.00:r`.
fn result(text: &str) -> (Option<usize>, Option<Cause>) {
    let (winner, how) = match text.split_once('+') {
        Some((side @ ("b" | "w"), how)) => (Some(usize::from(side == "w")), how),
        _ if ["0", "draw"].contains(&text) => (None, "s"),
        _ => {
            let (lead, how) = text.split_once(':').unwrap_or((text, ""));
            // Edax gives an unfinished game the lead -127.
            let is_lead = |&lead: &f32| lead != 0.0 && lead != -127.0;
            let lead = lead.parse().ok().filter(is_lead);
            (lead.map(|lead| usize::from(lead < 0.0)), how)
        }
    };
    let cause = match how.chars().next() {
        Some('r') => Some(Cause::Resignation),
        Some('t') => Some(Cause::Time),
        Some('f') => Some(Cause::Forfeit),
        Some('s') => Some(Cause::Agreement),
        _ => None,
    };
    (winner, cause)
}

fn start<P: Position>(tree: &Tree) -> Result<P, String> {
    let [game, rules, board, size] = ["GM", "TY", "BO", "SZ"].map(|it| normalise(tree.find(it)));
    if P::PASS.is_none() {
        return Err("GGF and SGF are read for Othello alone".into());
    }
    if !["", "2", "othello", "reversi"].contains(&game.as_str()) {
        return Err(format!("it is a game of {game:?}, not of Othello"));
    }
    if rules.contains('a') {
        return Err("it is an anti game, in which fewer discs win".into());
    }
    let stated = rules.trim_matches(char::is_alphabetic).to_string() + &size;
    let (size, cells) = board.split_once(' ').unwrap_or((&stated, ""));
    match (size, board.is_empty()) {
        ("8" | "", true) => set_up(tree),
        ("8", false) => P::from_board(cells).map_err(|why| format!("its board: {why}")),
        _ if size.parse::<u8>().is_ok() => Err(format!(
            "its board is {size}×{size}, and only 8×8 is played here"
        )),
        _ => Err("its board does not start with a size, as BO[8 ...] does".into()),
    }
}

/// The discs that SGF's `AB` and `AW` place before the first move, or else the usual ones.
fn set_up<P: Position>(tree: &Tree) -> Result<P, String> {
    let is_move = |it: &&Property| SIDES.contains(&it.name.as_str());
    let mut cells = ['-'; 64];
    for it in tree.main_line.iter().take_while(|it| !is_move(it)) {
        if let Some(seat) = ["AB", "AW"].iter().position(|&name| name == it.name) {
            let square = read_point::<P>(tree, &it.value).map(usize::from);
            let cell = square.and_then(|square| cells.get_mut(square));
            *cell.ok_or_else(|| format!("its board: {:?} is no square", it.value))? =
                ['x', 'o'][seat];
        }
    }
    if cells == ['-'; 64] {
        return Ok(P::START);
    }
    let first_mover = tree.main_line.iter().find(is_move);
    let side = match tree.find("PL") {
        "" => first_mover.map_or("B", |it| &it.name),
        stated => stated,
    };
    let board = format!("{} {}", String::from_iter(cells), normalise(side));
    P::from_board(&board).map_err(|why| format!("its board: {why}"))
}

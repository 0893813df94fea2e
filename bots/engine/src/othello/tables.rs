//! Expands the stored model into the integers that the search adds up.
//!
//! A row holds the view of digit 1 and that of digit 2, so it serves whichever side is to move.

use super::evaluation::DISC;
use super::model::*;
use super::patterns::{OFFSETS, PATTERNS};
use crate::nnue::gates::*;
use crate::nnue::generator::{add_row, generate};
use crate::nnue::matrices::Part;
use crate::nnue::phases::{in_phase, COMPONENTS};
use crate::search::pausable::pause;
use crate::support::cpu::Cpu;
use crate::support::huge_pages::prefer_huge_pages;

/// The second layer's outputs are this much finer than scores.
pub const FINENESS: i32 = 4096;
const OUTPUT_ONE: f32 = OUTPUT_DISCS * (DISC * FINENESS) as f32;
/// The rows that are made between two pauses. Every table has a whole number of these.
const SLICE: usize = 9;

/// Where one view's channel lies in a row: half a row from its partner in the gate.
fn lane(view: usize, channel: usize) -> usize {
    channel / 8 * 16 + view * 8 + channel % 8
}

/// Every pattern's table, and then room for any 16-bit index.
pub async fn rows(cpu: impl Cpu, parts: &[Part], model: &Model) -> Vec<Lanes> {
    let mut rows = Vec::with_capacity(OFFSETS[PATTERNS.len() - 1] + (1 << 16));
    prefer_huge_pages(&rows);
    while rows.len() < rows.capacity() {
        rows.resize(rows.capacity().min(rows.len() + 4096), Lanes::ZERO);
        pause().await;
    }
    for (number, pattern) in PATTERNS.iter().enumerate() {
        let [inputs, outputs] = [0, 1].map(|part| model.matrices.values(parts, 2 * number + part));
        let table = &mut rows[OFFSETS[number]..];
        for first in (0..pattern.entries()).step_by(SLICE) {
            pause().await;
            cpu.run(
                #[inline(always)]
                || {
                    for index in first..first + SLICE {
                        let mut hidden = [0.0; HIDDEN];
                        let swapped = pattern.for_each_input(
                            index,
                            #[inline(always)]
                            |row| add_row(&mut hidden, &inputs[row * HIDDEN..], 1.0),
                        );
                        let values: [f32; CHANNELS] = generate(&hidden, &outputs);
                        for (channel, value) in values.into_iter().enumerate() {
                            let value = narrow(value * ROW_ONE);
                            table[index].0[lane(0, channel)] = value;
                            table[swapped].0[lane(1, channel)] = value;
                        }
                    }
                },
            );
        }
    }
    rows
}

/// The head for one number of empty squares.
pub struct Head {
    pub bias: Lanes,
    pub layer: Layer,
    /// By the mover's number of moves, and then by the opponent's.
    pub mobility: [Outputs; 2 * MOVE_COUNTS],
}

impl Head {
    pub fn new(coefficients: &[f32], empties: u32) -> Self {
        let mut head = Self {
            bias: Lanes::ZERO,
            layer: [Lanes::ZERO; LANES / 2],
            mobility: [[0; OUTPUTS]; 2 * MOVE_COUNTS],
        };
        let basis = basis(empties);
        // The mover is digit 2 when the number is odd.
        let lane = |view: usize, channel| lane(view ^ (empties as usize % 2), channel);
        for (row, coefficients) in coefficients.chunks(COMPONENTS * OUTPUTS).enumerate() {
            for (column, weight) in in_phase(coefficients, &basis).into_iter().enumerate() {
                if row < PRODUCT_ROWS {
                    head.bias.0[lane(row, column)] = narrow(weight * ROW_ONE);
                } else if row < MOBILITY_ROWS {
                    let product = row - PRODUCT_ROWS;
                    let product = lane(product / CHANNELS, product % CHANNELS);
                    head.layer[product / 2].0[2 * column + product % 2] =
                        narrow(weight * (POOLING * OUTPUT_ONE / PRODUCT_ONE));
                } else {
                    head.mobility[row - MOBILITY_ROWS][column] = nearest(weight * OUTPUT_ONE);
                }
            }
        }
        head
    }
}

//! Turns a fit's floats into packed text and back.

use crate::descent::storage::{self, Values};
use plyground_engine::othello::training::{parts, Model, MOBILITY_ROWS, PRODUCT_ROWS};
use plyground_engine::packing::{Decoder, Encoder};
use plyground_engine::pausable::finish;
use plyground_engine::random::Rng;

pub fn pack(model: &Model) -> String {
    let mut encoder = Encoder::default();
    finish(model.clone().transcode(&parts(), &mut encoder));
    encoder.finish()
}

pub fn read(packed: &str) -> Model {
    let mut model = Model::zero(&parts());
    finish(model.transcode(&parts(), &mut Decoder::new(packed)));
    model
}

pub fn values(model: &Model) -> Values {
    storage::values(&parts(), &model.matrices)
}

/// The model nearest to `values` that packs into so many characters. It has no ProbCut.
pub fn rounded(values: &Values, characters: Option<usize>) -> Model {
    let model = |matrices| Model {
        matrices,
        forecasts: Default::default(),
    };
    model(storage::rounded(&parts(), values, characters, |it| {
        pack(&model(it))
    }))
}

pub fn untrained(rng: &mut Rng) -> Values {
    storage::untrained(
        &parts(),
        |part| part % 2 == 0,
        PRODUCT_ROWS..MOBILITY_ROWS,
        rng,
    )
}

//! A layer that reads a sequence and remembers: an LSTM whose input gate is one less its forget gate.
//!
//! Each row of a matrix is another sequence. The layer takes an input beside the last output, and
//! gives three numbers for each unit: how much of its memory it keeps, how much it shows, and what it
//! adds.

use crate::block::{Block, WIDTH, sigmoid};
use crate::layer::Layer;
use crate::learner::Learner;
use crate::matrix::Matrix;

/// The number of a layer's outputs for each unit.
pub const GATES: usize = 3;

#[derive(Clone)]
pub struct State {
    memory: Matrix,
    pub output: Matrix,
}

/// The reading of one input, with what is needed to learn from it.
pub struct Step {
    inputs: Matrix,
    gates: Matrix,
    pub state: State,
}

impl State {
    /// The state of this many sequences before their first input.
    pub fn blank(layer: &Layer, rows: usize) -> Self {
        let zeros = Matrix::zeros(rows, layer.biases.len() / GATES);
        Self { memory: zeros.clone(), output: zeros }
    }

    pub fn read(&self, layer: &Layer, input: &Matrix) -> Step {
        let inputs = input.beside(&self.output);
        let mut gates = layer.apply(&inputs);
        let mut state = self.clone();
        remember(&mut gates.blocks, &mut state.memory.blocks, &mut state.output.blocks);
        Step { inputs, gates, state }
    }
}

/// The steps by which the layer reads these inputs, from a blank state.
pub fn read(layer: &Layer, inputs: &[&Matrix]) -> Vec<Step> {
    let mut steps = Vec::<Step>::with_capacity(inputs.len());
    for input in inputs {
        steps.push(match steps.last() {
            Some(last) => last.state.read(layer, input),
            None => State::blank(layer, input.rows()).read(layer, input),
        });
    }
    steps
}

/// Does for the steps of [`read`] what [`Learner::back`] does for one layer. It takes the gradient by
/// each step's output, and replaces it with that by the step's input.
pub fn back(learner: &Learner, steps: &[Step], by_steps: &mut [Matrix], gradient: &mut Layer) {
    let Some(rows) = steps.first().map(|step| step.inputs.rows()) else { return };
    let blank = State::blank(learner.layer(), rows);
    let mut by_state = blank.clone();
    for (index, (step, by_step)) in steps.iter().zip(by_steps).enumerate().rev() {
        by_state.output.add(by_step);
        let before = index.checked_sub(1).map_or(&blank, |previous| &steps[previous].state);
        let mut by_gates = step.gates.clone();
        let memories = [&before.memory.blocks[..], &step.state.memory.blocks];
        blame(&mut by_gates.blocks, memories, &by_state.output.blocks, &mut by_state.memory.blocks);
        let mut by_inputs = learner.back(&step.inputs, &by_gates, gradient).blocks;
        by_state.output.blocks = by_inputs.split_off(by_inputs.len() - blank.output.blocks.len());
        *by_step = Matrix::new(rows, by_inputs);
    }
}

/// The blocks of each unit's three gates.
fn by_unit(gates: &mut [Block]) -> impl Iterator<Item = [&mut Block; GATES]> {
    let (kept, rest) = gates.split_at_mut(gates.len() / GATES);
    let (shown, added) = rest.split_at_mut(kept.len());
    kept.iter_mut().zip(shown).zip(added).map(|((kept, shown), added)| [kept, shown, added])
}

/// Squashes the gates in place, and applies them to the memory.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn remember(gates: &mut [Block], memory: &mut [Block], output: &mut [Block]) {
    for block in gates.iter_mut() {
        block.0.iter_mut().for_each(|gate| *gate = sigmoid(*gate));
    }
    for (([kept, shown, added], memory), output) in by_unit(gates).zip(memory).zip(output) {
        let [kept, shown, added, mut next] = [*kept, *shown, *added, *memory];
        for at in 0..WIDTH {
            next.0[at] = kept.0[at] * next.0[at] + (1.0 - kept.0[at]) * signed(added.0[at]);
        }
        *memory = next;
        for at in 0..WIDTH {
            next.0[at] *= shown.0[at];
        }
        *output = next;
    }
}

/// Replaces the squashed gates with the gradient by the gates as the layer gave them, and the gradient
/// by the memory with that by the memory before the step.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn blame(
    gates: &mut [Block],
    [before, after]: [&[Block]; 2],
    by_output: &[Block],
    by_memory: &mut [Block],
) {
    for (index, [by_kept, by_shown, by_added]) in by_unit(gates).enumerate() {
        let [before, after, by_output] = [&before[index], &after[index], &by_output[index]];
        let mut slopes = [*by_kept, *by_shown, *by_added, by_memory[index]];
        for at in 0..WIDTH {
            let [kept, shown, added] = [slopes[0].0[at], slopes[1].0[at], slopes[2].0[at]];
            let by_after = slopes[3].0[at] + by_output.0[at] * shown;
            slopes[0].0[at] = by_after * (before.0[at] - signed(added)) * kept * (1.0 - kept);
            slopes[1].0[at] = by_output.0[at] * after.0[at] * shown * (1.0 - shown);
            slopes[2].0[at] = by_after * (1.0 - kept) * 2.0 * added * (1.0 - added);
            slopes[3].0[at] = by_after * kept;
        }
        [*by_kept, *by_shown, *by_added, by_memory[index]] = slopes;
    }
}

/// Stretches a gate from between 0 and 1 to between -1 and 1.
#[inline(always)]
fn signed(gate: f32) -> f32 {
    2.0 * gate - 1.0
}

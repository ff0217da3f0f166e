use crate::{Block, Layer, Learner, Matrix, WIDTH, head, recurrent, sigmoid};

/// A matrix of numbers that look random, between `-size` and `size`.
fn varied(rows: usize, panels: usize, size: f32) -> Matrix {
    let mut matrix = Matrix::zeros(rows, panels);
    let values = matrix.blocks.iter_mut().flat_map(|block| &mut block.0);
    for (index, value) in values.enumerate() {
        *value = size * ((index * index + rows) as f64 * 0.618).sin() as f32;
    }
    matrix
}

fn layer([inputs, outputs]: [usize; 2]) -> Layer {
    Layer { weights: varied(inputs * WIDTH, outputs, 0.2), biases: varied(1, outputs, 0.5).blocks }
}

fn at(matrix: &Matrix, row: usize, column: usize) -> f32 {
    matrix.block(row, column / WIDTH).0[column % WIDTH]
}

fn dot(left: &Matrix, right: &Matrix) -> f32 {
    left.blocks.iter().zip(&right.blocks).map(|(left, right)| left.dot(right)).sum()
}

/// Holds a slope to the change that `value` shows when a little is added to its argument.
fn assert_slope(slope: f32, value: impl Fn(f32) -> f32) {
    let measured = (value(0.05) - value(-0.05)) / 0.1;
    assert!(slope.abs() > 0.01 && (slope / measured - 1.0).abs() < 0.1, "{slope} {measured}");
}

#[test]
fn a_product_has_the_bits_of_a_plain_sum() {
    let [left, right] = [varied(7, 2, 1.0), varied(2 * WIDTH, 3, 1.0)];
    let mut product = Matrix::zeros(7, 3);
    product.add_product(&left, &right);
    for (row, column) in [(0, 0), (3, 100), (4, 63), (6, 191)] {
        let terms = (0..2 * WIDTH).map(|inner| at(&left, row, inner) * at(&right, inner, column));
        assert_eq!(at(&product, row, column), terms.sum::<f32>());
    }
}

#[test]
fn a_transposed_product_is_the_product_of_the_transpose() {
    let [left, right] = [varied(3 * WIDTH, 2, 1.0), varied(3 * WIDTH, 1, 1.0)];
    let [mut direct, mut plain] = [0; 2].map(|_| Matrix::zeros(2 * WIDTH, 1));
    direct.add_transposed_product(&left, &right);
    plain.add_product(&left.transposed(), &right);
    assert_eq!(direct, plain);
}

#[test]
fn a_stored_block_keeps_its_numbers_to_one_part_in_250() {
    let block = varied(1, 1, 2.5).blocks[0];
    let read = Block::from_bytes(&[&block.to_bytes(), &Block::ZERO.to_bytes()]);
    assert!(block.0.iter().zip(read.0).all(|(written, read)| (written - read).abs() <= 0.01));
}

#[test]
fn the_sigmoid_is_close_in_its_tails_too() {
    for odds in [-9.0_f32, -3.0, 0.0, 0.5, 6.0] {
        assert!((sigmoid(odds) * (1.0 + (-odds).exp()) - 1.0).abs() < 0.05, "{odds}");
    }
}

#[test]
fn a_gradient_goes_back_through_a_sequence() {
    let learner = Learner::new(layer([2, recurrent::GATES]));
    let inputs = [1.0, 0.7, -0.9].map(|size| varied(5, 1, size));
    let by_last = varied(5, 1, 30.0);
    let value = |layer: &Layer, inputs: &[Matrix; 3]| {
        dot(&recurrent::read(layer, &inputs.each_ref())[2].state.output, &by_last)
    };
    let mut slopes = [Matrix::zeros(5, 1), Matrix::zeros(5, 1), by_last.clone()];
    let mut gradient = Layer::zeros([2, recurrent::GATES]);
    let steps = recurrent::read(learner.layer(), &inputs.each_ref());
    recurrent::back(&learner, &steps, &mut slopes, &mut gradient);
    assert_slope(slopes[0].blocks[4].0[9], |more| {
        let mut inputs = inputs.clone();
        inputs[0].blocks[4].0[9] += more;
        value(learner.layer(), &inputs)
    });
    for (row, gate) in [(3, 0), (70, 1), (100, 2)] {
        assert_slope(gradient.weights.block(row, gate).0[5], |more| {
            let mut layer = learner.layer().clone();
            layer.weights.block_mut(row, gate).0[5] += more;
            value(&layer, &inputs)
        });
    }
}

#[test]
fn two_layers_learn_to_give_what_is_wanted() {
    let shapes = [[1, 2], [2, 1]];
    let mut learners = shapes.map(|shape| Learner::new(layer(shape)));
    let [inputs, wanted] = [varied(6, 1, 1.0), varied(3, 2, 1.0)];
    let mut errors = Vec::new();
    for _ in 0..100 {
        let pass = head::apply(learners.each_ref().map(Learner::layer), inputs.clone());
        let mut error = Matrix::new(6, wanted.blocks.clone());
        for (error, output) in error.blocks.iter_mut().zip(&pass.outputs.blocks) {
            error.add_scaled(-1.0, output);
        }
        errors.push(dot(&error, &error));
        let mut gradients = shapes.map(Layer::zeros);
        pass.back(learners.each_ref(), &error, gradients.each_mut());
        learners.iter_mut().zip(&gradients).for_each(|(learner, up)| learner.step(up, 0.003));
    }
    assert!(errors[99] < errors[0] / 100.0, "{errors:?}");
}

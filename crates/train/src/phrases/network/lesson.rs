//! What one batch of sentences teaches the network: the gradient of its log-likelihood.

use super::batches::Batch;
use super::contest::Contest;
use super::student::Student;
use crate::random::Random;
use strum::{EnumCount, VariantArray};
use typomine_check::predict::phrases::network::{MEMORY, Stage, glanced_at};
use typomine_check::predict::phrases::token::{Id, NOTHING, Token};
use typomine_neural::{Block, Layer, Matrix, head, recurrent};

/// This many places share their noise words.
const PLACES_OF_GROUP: usize = 128;

/// The glance learns from one group in this many, since it has less to learn than the reading.
const GLANCE_EVERY: usize = 2;

pub struct Lesson {
    by_layers: [Layer; Stage::COUNT],
    by_embeddings: Vec<(Token, Block)>,
    by_vectors: Vec<Vec<(Id, Block)>>,
    /// For the glance and for the reading, how many contests a rival won and how many there were.
    pub mistaken: [[f64; 2]; 2],
}

/// A word or a gap of a batch. A gap has the index of the word after it.
#[derive(Clone, Copy)]
struct Place {
    sentence: usize,
    at: usize,
    word: Id,
}

/// A batch that is being learned from.
struct Study<'a> {
    student: &'a Student,
    contest: &'a Contest,
    random: Random,
    lesson: Lesson,
}

/// Where an input of a head comes from: which of several matrices, and which of its panels.
type Source = (usize, usize);

impl Place {
    fn width(self) -> usize {
        usize::from(self.word != NOTHING)
    }
}

impl Lesson {
    pub fn of(batch: &Batch<'_>, student: &Student, contest: &Contest, mut random: Random) -> Self {
        let length = batch[0].len();
        let places = places(batch, contest, &mut random);
        let lesson = Self {
            by_layers: std::array::from_fn(|at| Layer::zeros(Stage::VARIANTS[at].shape())),
            by_embeddings: Vec::new(),
            by_vectors: Vec::new(),
            mistaken: Default::default(),
        };
        let mut study = Study { student, contest, random, lesson };

        // There is a column for each position, and a last one for the edge on either side.
        let tokens = |column: usize| {
            batch.iter().map(move |sentence| *sentence.get(column).unwrap_or(&Token::EDGE))
        };
        let embed = |token| student.embeddings.sum(&student.embedding_rows(token));
        let column = |column| Matrix::new(batch.len(), tokens(column).map(embed).collect());
        let columns = Vec::from_iter((0..=length).map(column));
        let mut by_columns = vec![Matrix::zeros(batch.len(), 1); columns.len()];

        let glanced =
            Vec::from_iter(places.chunks(PLACES_OF_GROUP).step_by(GLANCE_EVERY).flatten());
        let columns_of =
            |place: &Place| glanced_at(place.at, place.width()).map(|at| (at.min(length), 0));
        let stages = [Stage::GlanceHidden, Stage::GlanceOutput];
        study.lesson.mistaken[0] =
            study.expect(stages, &glanced, columns_of, &Vec::from_iter(&columns), &mut by_columns);

        let places = Vec::from_iter(&places);
        study.read(&places, &columns, &mut by_columns);
        let by_tokens = by_columns.into_iter().enumerate();
        let by_tokens =
            by_tokens.flat_map(|(column, by_column)| tokens(column).zip(by_column.blocks));
        Self { by_embeddings: by_tokens.collect(), ..study.lesson }
    }
}

/// The places of a batch that are learned from.
fn places(batch: &Batch<'_>, contest: &Contest, random: &mut Random) -> Vec<Place> {
    let all = batch.iter().enumerate().flat_map(|(sentence, tokens)| {
        tokens.iter().enumerate().flat_map(move |(at, token)| {
            [Place { sentence, at, word: token.id }, Place { sentence, at: at + 1, word: NOTHING }]
        })
    });
    all.filter(|place| contest.takes(place.word, random)).collect()
}

impl Study<'_> {
    /// Learns from the reading of these places, and adds the gradient by each column.
    fn read(&mut self, places: &[&Place], columns: &[Matrix], by_columns: &mut [Matrix]) {
        let edge = columns.len() - 1;
        let readers = [Stage::Forwards, Stage::Backwards];
        let orders: [Vec<usize>; 2] =
            [[edge].into_iter().chain(0..edge).collect(), (1..=edge).rev().collect()];
        let steps = [0, 1].map(|side| {
            let inputs = Vec::from_iter(orders[side].iter().map(|&column| &columns[column]));
            recurrent::read(self.student.learner(readers[side]).layer(), &inputs)
        });
        let outputs = Vec::from_iter(steps.iter().flatten().map(|step| &step.state.output));
        let mut by_steps = vec![Matrix::zeros(columns[0].rows(), MEMORY); outputs.len()];
        let steps_of = |place: &Place| -> [Source; 2 * MEMORY] {
            let meeting = [place.at, steps[0].len() + edge - (place.at + place.width())];
            std::array::from_fn(|input| (meeting[input / MEMORY], input % MEMORY))
        };
        let stages = [Stage::ReadingHidden, Stage::ReadingOutput];
        self.lesson.mistaken[1] = self.expect(stages, places, steps_of, &outputs, &mut by_steps);
        let by_sides: [_; 2] = by_steps.split_at_mut(steps[0].len()).into();
        for (side, by_steps) in by_sides.into_iter().enumerate() {
            let gradient = &mut self.lesson.by_layers[readers[side] as usize];
            recurrent::back(self.student.learner(readers[side]), &steps[side], by_steps, gradient);
            orders[side]
                .iter()
                .zip(by_steps)
                .for_each(|(&at, by_step)| by_columns[at].add(by_step));
        }
    }

    /// Learns from what two layers expect in these places, and adds the gradient by each of the
    /// `matrices` that their inputs come from. Returns the tally of the contests.
    fn expect<const INPUTS: usize>(
        &mut self,
        stages: [Stage; 2],
        places: &[&Place],
        sources: impl Fn(&Place) -> [Source; INPUTS],
        matrices: &[&Matrix],
        by_matrices: &mut [Matrix],
    ) -> [f64; 2] {
        let learners = stages.map(|stage| self.student.learner(stage));
        let mut mistaken = [0.0; 2];
        for group in places.chunks(PLACES_OF_GROUP) {
            let sources =
                Vec::from_iter(group.iter().map(|place| (place.sentence, sources(place))));
            let origins = || {
                (0..INPUTS)
                    .flat_map(|input| sources.iter().map(move |(row, all)| (*row, all[input])))
            };
            let mut inputs = Vec::with_capacity(INPUTS * group.len());
            inputs.extend(origins().map(|(row, (at, panel))| matrices[at].block(row, panel)));
            let pass = head::apply(learners.map(|it| it.layer()), Matrix::new(group.len(), inputs));
            let words = group.iter().map(|place| place.word);
            let outcome = self.contest.hold(&pass.outputs, words, self.student, &mut self.random);
            let gradients = self.lesson.by_layers.get_disjoint_mut(stages.map(|it| it as usize));
            let gradients = gradients.expect("the two stages differ");
            let by_inputs = pass.back(learners, &outcome.by_expectations, gradients);
            for ((row, (at, panel)), by_input) in origins().zip(&by_inputs.blocks) {
                by_matrices[at].block_mut(row, panel).add_scaled(1.0, by_input);
            }
            self.lesson.by_vectors.push(outcome.by_vectors);
            mistaken = [0, 1].map(|at| mistaken[at] + outcome.mistaken[at]);
        }
        mistaken
    }
}

/// Has the student take one step on the sum of these lessons.
pub fn teach(student: &mut Student, mut lessons: Vec<Lesson>, rate: f32) {
    for lesson in &lessons {
        for (token, gradient) in &lesson.by_embeddings {
            student.embeddings.add_gradient(&student.embedding_rows(*token), gradient);
        }
        for (word, gradient) in lesson.by_vectors.iter().flatten() {
            student.vectors.add_gradient(&student.vector_rows(*word), gradient);
        }
    }
    let Some((sum, others)) = lessons.split_first_mut() else { return };
    for other in others {
        sum.by_layers.iter_mut().zip(&other.by_layers).for_each(|(sum, more)| sum.add(more));
    }
    student.step(&sum.by_layers, rate);
}

//! What the model of phrases is told about a suspect. Counts are given as their logarithms.

use crate::predict::schema::features;

features! {
    // The confusion
    ? Kind = "the kind of mistake, as the number of its variant",
    + Rate = "how often the confusion is made, as a share of the chances to make it",
    + Fixes = "how many changes fixed the confusion",
    ? ReverseFixes = "how many changes made the opposite correction",
    ? WrittenCount = "how common the written word is",
    ? CorrectionCount = "how common the correction is",
    + FixesPerUse = "the confusion's fixes, set against the uses of the written word",
    ? WrittenForm = "the written word's ending, as a number",
    ? CorrectionForm = "the correction's ending, as a number",
    + Sound = "for an article, how much the corpus prefers the correction before the next word",

    // The network
    + PairOdds = "the log-odds of the mistake by the counts of word pairs",
    + GlanceOdds = "the log-odds of the mistake by the network's glance",
    + ReadingOdds = "the log-odds of the mistake by the network's reading",
    + LeadOverRival = "by how much those exceed the log-odds of the best other correction",
    + OddsWithNeighbours = "the reading's log-odds, with the neighbours' gains added",
    + PooledOdds = "the mean of those and of the glance's and the reading's log-odds",
    - WrittenFit = "how well the written word fits its place, by the reading",
    + CorrectionFit = "how well the correction fits that place",
    + FitGain = "how much better the correction fits",
    - WrittenLift = "how much likelier the written word is here than anywhere",
    + CorrectionLift = "how much likelier the correction is here than anywhere",
    + LiftGain = "by how much the correction's lift exceeds the written word's",
    - WrittenGlanceLift = "the written word's lift, by the glance",
    + CorrectionGlanceLift = "the correction's lift, by the glance",
    + NearGain = "how much better the two nearest words fit beside the correction",
    + FarGain = "how much better the two words beyond them fit",
    + LeastNearGain = "the smaller gain of the two nearest words",
    - WrittenNeighbourFit = "how well all four neighbours fit beside the written word",
    + NeighbourFit = "how well they fit beside the correction",
    + LeastNeighbourFit = "how well the worst of them fits there",

    // The corpus's n-grams
    ? WrittenPairBefore = "the corpus's count of the written word with the word before it",
    ? WrittenPairAfter = "the corpus's count of the written word with the word after it",
    ? WrittenTripleBefore = "the corpus's count of the written word with the two words before it",
    ? WrittenTripleAround = "the corpus's count of the written word with a word on each side",
    ? WrittenTripleAfter = "the corpus's count of the written word with the two words after it",
    + CorrectedPairBefore = "the corpus's count of the correction with the word before it",
    + CorrectedPairAfter = "the corpus's count of the correction with the word after it",
    + CorrectedTripleBefore = "the corpus's count of the correction with the two words before it",
    + CorrectedTripleAround = "the corpus's count of the correction with a word on each side",
    + CorrectedTripleAfter = "the corpus's count of the correction with the two words after it",
    + NgramGain = "the correction's five counts, less those of the written word",

    // The tree's habits
    - WrittenInTree = "the tree's other uses of the written word",
    - WrittenInTreeBefore = "the tree's other uses of the written word with the word before it",
    - WrittenInTreeAfter = "the tree's other uses of the written word with the word after it",
    - WrittenInTreeAround = "the tree's other uses of the written word with both neighbours",
    ? CorrectedInTree = "the tree's other uses of the correction",
    + CorrectedInTreeBefore = "the tree's other uses of the correction with the word before it",
    + CorrectedInTreeAfter = "the tree's other uses of the correction with the word after it",
    + CorrectedInTreeAround = "the tree's other uses of the correction with both neighbours",
    + HabitGain = "the correction's four counts, less those of the written word",

    // The sentence
    ? WordsBefore = "how many tokens of the window stand before the place",
    ? WordsAfter = "how many stand after it",
    ? UnknownWords = "how many of those tokens are unknown words",
    ? NamesAndSymbols = "how many are names, numbers or symbols",
    ? PreviousShape = "the shape of the token before, as a number",
    ? NextShape = "the shape of the token after, as a number",
    ? PreviousCount = "how common the token before is",
    ? NextCount = "how common the token after is",
    ? UnspelledNeighbours = "how many of those two are known only by their class",
    ? WholeSentence = "whether the sentence starts with a capital and ends with a stop",
    ? AfterComparative = "for a confusion with \"than\", whether an earlier comparative still awaits one",
}

impl Feature {
    /// Lists the features in the order in which the forest numbers them, each with its direction.
    /// The list is kept beside the forest, so that a test can tell when the two no longer match.
    pub fn to_text() -> String {
        let line = |feature: &Self| format!("{}\t{}\n", feature.as_ref(), feature.direction());
        <Self as strum::VariantArray>::VARIANTS.iter().map(line).collect()
    }
}

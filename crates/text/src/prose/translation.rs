//! Tells from its path that a file is a translation.

use super::listed::is_among;

/// The language codes that seldom mean anything else in a path.
const PLAIN: &str = "de fr ja ko ru zh pt nl tr vi uk hu bg fi nb el";

/// The language codes that are also common words, folder names or extensions.
const AMBIGUOUS: &str = "es it pl cs sv ca da id ro sk sl no ar he fa hi th lt sr hr";

/// The names of languages, which a folder of documents may have.
const NAMES: &str = "chinese czech danish dutch french german greek hungarian italian japanese korean \
    norwegian portuguese russian spanish swedish turkish ukrainian deutsch francais espanol italiano";

/// The regions and scripts that follow a language's code. Any other word there makes a name such
/// as `no-op` or `de-dup`.
const REGIONS: &str = "ar at be bg br by ca ch cl co cz de dk ee es fi fr gr hk hr hu id il in ir \
    it lt lv mx nl no pl pt ro rs ru se si sk th tr ua us vn 419 latn cyrl";

/// The folders in which every short name is the code of a language.
const CATALOGUES: &str = "locale locales _locales i18n l10n translations po nls";

/// The folders inside which a known language code, as in `docs/fr/`, marks a translation.
const HOMES: &str = "lang langs languages messages doc docs man content";

/// Whether the path is that of a catalogue of messages, or lies in a folder of translations. Any
/// other path only suggests a translation: `docs/ca/` may be about certificate authorities.
pub fn is_surely_translation(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let extension = path.rsplit('.').next().unwrap_or_default();
    is_among(extension, "po pot xlf xliff properties resx arb ftl strings")
        || path.split('/').any(|folder| is_among(folder, CATALOGUES))
}

/// Whether the file is a catalogue, or its path names another language, as `docs/fr/a.md`,
/// `README.pt-BR.md` and `Messages_de.properties` do. All arguments are in lower case.
pub fn is_translation(path: &str, name: &str, extension: &str) -> bool {
    if is_among(extension, "po pot xlf xliff") {
        return !name.starts_with("en") || extension == "pot";
    }
    let stem = name.strip_suffix(extension).unwrap_or(name).trim_end_matches('.');
    let folders = path.strip_suffix(name).unwrap_or_default();
    let is_in = |list: &str| folders.split('/').any(|folder| is_among(folder, list));
    let is_in_catalogue = is_in(CATALOGUES);
    let is_at_home = is_in_catalogue || is_in(HOMES);
    let is_known = |word: &str| is_among(word, PLAIN) || is_among(word, AMBIGUOUS);
    let is_code = |word: &str| {
        let is_short = word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        is_known(word) || is_in_catalogue && is_short && !is_among(word, "en js go py ui db io po")
    };
    let names_language = |word: &str| match word.split_once(['_', '-']) {
        Some((language, "cn" | "tw" | "br" | "hans" | "hant" | "jp" | "kr")) => is_code(language),
        Some(("values", language)) => is_known(language.split('-').next().unwrap_or_default()),
        Some((language, region)) => {
            is_code(language) && (language == region || is_at_home && is_among(region, REGIONS))
        }
        None => is_at_home && is_code(word) || word.strip_suffix(".lproj").is_some_and(is_known),
    };
    // A folder of documents may be named as `docs/German` or `docs/guide-pt-BR` is.
    let is_named_for_language = |folder: &str| match Vec::from_iter(folder.split(['_', '-']))[..] {
        [name] => is_among(name, NAMES),
        [_, .., language, region] if is_known(language) && is_among(region, REGIONS) => true,
        [.., language] => is_among(language, PLAIN),
        [] => false,
    };
    // A two-letter code that starts the file's name counts only in a folder of translations:
    // `locales/it.json` is Italian, but `man/tr.1` is about the command.
    let is_telling = |&(at, word): &(usize, &str)| {
        at > 0 || word.len() > 2 || is_in_catalogue || is_in("lang langs languages")
    };
    let words = stem.split('.').enumerate().filter(is_telling).map(|(_, word)| word);
    let is_bundle = stem.starts_with("readme")
        || is_among(extension, "properties resx arb ftl strings")
        || is_in_catalogue && extension == "ts";
    let is_document = is_among(extension, "md rst txt adoc html");
    // A web server picks among `index.html.fr` and `index.html.ja.utf8` by the reader's language.
    let is_negotiated =
        name.split('.').skip_while(|part| !is_among(part, "html xml")).skip(1).any(is_known);
    // A region or a script may follow the code, but no other word: `readme-no-docker` is English.
    let is_region = |word: &&str| word.len() == 2 || is_among(word, "hans hant latn cyrl 419 utf8");
    let parts: Vec<&str> =
        if is_bundle { stem.split(['.', '_', '-']).collect() } else { Vec::new() };
    let ends_in_language =
        (1..parts.len()).any(|at| is_code(parts[at]) && parts[at + 1..].iter().all(is_region));
    folders.split('/').chain(words).any(names_language)
        || is_at_home && folders.split('/').any(is_named_for_language)
        || is_negotiated
        || is_bundle && ends_in_language
        || is_document && stem.split('.').skip(1).any(is_known)
}

#[cfg(test)]
mod tests {
    use crate::prose::FileKind;

    #[test]
    fn translations_are_told_by_their_paths() {
        for path in [
            "po/fr.po",
            "docs/de/intro.md",
            "README.es.md",
            "zh_CN/a.rst",
            "locales/it.json",
            "locale/et/app.php",
            "res/values-fr/strings.xml",
            "src/Messages_pt_BR.properties",
            "guide.fr.md",
            "DOCS/German/faq.html",
            "docs/guide-pt-BR/start.md",
            "doc/manual_ru/index.rst",
            "manual/index.html.ja.utf8",
        ] {
            assert!(FileKind::of(path).is_translation, "{path}");
        }
        for path in [
            "po/en_GB.po",
            "src/de/mod.rs",
            "doc/build.pl",
            "src/it/Main.java",
            "man/tr.1",
            "doc/id.md",
            "locales/en.json",
            "docs/no-op.md",
            "docs/de-dup.md",
            "docs/root-ca/keys.md",
            "src/german/stem.c",
        ] {
            assert!(!FileKind::of(path).is_translation, "{path}");
        }
    }
}

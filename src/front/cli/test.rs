//! `paiju test`

use std::path::PathBuf;

use clap::Args;

use super::{CommandResult, Failure, watch};
use crate::front::console::style::{DIM, GREEN, RED, complain, paint, say};
use crate::load::Location;
use crate::model::defs::Lang;
use crate::model::diag::words;
use crate::play::scenario::{self, Shelf, TestFile};

#[derive(Args)]
pub(super) struct Test {
    /// Test files, folders to search, or the ids of built-in games and packs
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Add a pack or mod to every case; repeatable
    #[arg(long = "pack", value_name = "ID|PATH")]
    packs: Vec<String>,
    /// Run only the cases whose names contain this
    #[arg(long, value_name = "TEXT")]
    case: Option<String>,
    /// Show events, skills and effects; `--trace=SKILL` also says each time why that skill is passed over
    #[arg(long, value_name = "SKILL", num_args = 0.., require_equals = true, value_delimiter = ',')]
    trace: Option<Vec<String>>,
    /// Run again after each save
    #[arg(long)]
    watch: bool,
}

impl Test {
    pub fn run(&self, lang: Lang) -> CommandResult {
        let places = || {
            let named = self.paths.iter().map(Location::disk).filter(|place| place.path.exists());
            let files = scenario::find(&Location::disk("."), &self.paths)
                .unwrap_or_default()
                .into_iter()
                .filter_map(|file| TestFile::read(&file).ok());
            let needed =
                files.filter_map(|file| file.with_packs(&self.packs, &Location::disk(".")).gather(0).ok());
            named.chain(needed.flat_map(|gatherer| gatherer.places)).collect()
        };
        watch::repeat(self.watch, places, || self.once(lang))
    }

    fn once(&self, lang: Lang) -> CommandResult {
        let mut shelf = Shelf::new(lang);
        let ok = paint(GREEN, words::test_ok().say(lang));
        let mut passed = 0;
        let mut failed = 0;
        let mut told = Vec::new();
        let show = |log: &[String]| log.iter().for_each(|line| say!("    {}", paint(DIM, line)));
        for place in scenario::find(&Location::disk("."), &self.paths)? {
            let file =
                TestFile::read(&place).inspect_err(|error| say!("{}\n", error.in_lang(lang).render(true)));
            failed += usize::from(file.is_err());
            let Ok(file) = file else { continue };
            let file = file.with_packs(&self.packs, &Location::disk("."));
            complain(&file.warnings);
            let before = (passed, failed);
            for (index, name) in file
                .names(lang)
                .iter()
                .enumerate()
                .filter(|(_, name)| self.case.as_ref().is_none_or(|text| name.contains(text)))
            {
                let outcome = file.run(index, self.trace.as_deref(), &mut shelf);
                complain(&shelf.take_warnings());
                match outcome {
                    Ok(log) => {
                        passed += 1;
                        if self.trace.is_some() {
                            say!("{ok} {name}");
                            show(&log);
                        }
                    }
                    Err(failure) => {
                        failed += 1;
                        say!("{} {}: {name}", paint(RED, words::test_failed().say(lang)), place.name());
                        // A mistake in the rules fails every case that meets it, and is told once.
                        if told.contains(&failure.error) {
                            say!("    {}", paint(DIM, words::same_error().say(lang)));
                        } else {
                            say!("{}", failure.error.in_lang(lang).render(true));
                            show(&failure.log);
                            say!();
                            told.push(failure.error);
                        }
                    }
                }
            }
            if failed == before.1 && passed > before.0 {
                say!("{ok} {} ({})", place.name(), passed - before.0);
            }
        }
        say!("{}", words::tests_summary(passed, failed).say(lang));
        if failed > 0 || passed == 0 { Err(Failure::Told) } else { Ok(()) }
    }
}

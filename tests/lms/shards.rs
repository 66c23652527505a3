//! Shards that are merged give the single run's report, byte for byte.

use crate::lms::class::*;
use crate::support::Project;

fn sharded(arguments: &[&str]) -> Project {
    let project = Project::new();
    for (name, source) in
        [("a", &*right()), ("b", ROWS_ONLY), ("c", "def winner(b): 1 / 0"), ("d", "(")]
    {
        project.write(&format!("class/{name}.py"), source);
    }
    for index in 1..=3 {
        shard(&project, &format!("{index}/3"), &format!("{index}.json"), arguments);
    }
    project
}

fn shard(project: &Project, share: &str, out: &str, arguments: &[&str]) {
    let run = grade(project, &[&["class", "--shard", share, "--out", out], arguments].concat());
    assert!(run.code < 2, "{run:?}");
}

#[test]
#[ignore = "slow"]
fn the_merged_report_is_the_single_runs() {
    for arguments in [&[][..], &["--also", "tictactoe/02-player", "--lang", "en"]] {
        let project = sharded(arguments);
        let ends = ["txt", "json", "csv", "xml", "html", "github"];
        let outs = |name| ends.map(|end| format!("--out={name}.{end}"));
        let (whole, merged) = (outs("whole"), outs("merged"));
        let [whole, merged] = [&whole, &merged].map(|outs| outs.each_ref().map(String::as_str));
        grade(&project, &[&["class", "--format=github"], &whole[..], arguments].concat()).exits(1);
        let merge = ["merge", "3.json", "1.json", "2.json", "--format=github"];
        project.run(&[&merge[..], &merged].concat()).exits(1);
        for end in ends {
            let [whole, merged] =
                ["whole", "merged"].map(|name| project.read(&format!("{name}.{end}")));
            assert_eq!(merged, whole, "{end}");
        }
    }
}

#[test]
fn an_empty_shard_passes_and_merges() {
    let project = Project::new();
    project.write("class/a.py", right());
    for index in ["1", "2"] {
        grade(
            &project,
            &["class", "--shard", &format!("{index}/2"), "--format", "json", "--out", index],
        )
        .exits(0);
    }
    project.run(&["merge", "1", "2"]).exits(0);
}

#[test]
#[ignore = "slow"]
fn a_missing_repeated_or_mismatched_shard_is_refused() {
    let project = sharded(&[]);
    shard(&project, "3/3", "seed.json", &["--seed", "1"]);
    shard(&project, "3/4", "count.json", &[]);
    grade(&project, &["class", "--out", "whole.json"]);
    project.write("class/late.py", right());
    shard(&project, "3/3", "class.json", &[]);
    project.write("cut.json", &project.read("3.json")[..50]);
    project.write("new.json", project.read("3.json").replacen("\"format\": 1", "\"format\": 2", 1));
    for (last, cause) in [
        (None, "1 shard is missing: 3/3"),
        (Some("2.json"), "shard 2/3 is repeated"),
        (Some("seed.json"), "the seed differs"),
        (Some("count.json"), "the number of shards differs"),
        (Some("class.json"), "the class list differs"),
        (Some("whole.json"), "not the results of a shard"),
        (Some("cut.json"), "ends too early"),
        (Some("new.json"), "newer than this grader"),
    ] {
        let run = project
            .run(&["merge", "1.json", "2.json"].into_iter().chain(last).collect::<Vec<_>>())
            .exits(2);
        assert!(run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
    for share in ["0/3", "4/3", "1", "1/0"] {
        assert!(
            grade(&project, &["class", "--shard", share]).exits(2).stderr.contains("write I/N")
        );
    }
}

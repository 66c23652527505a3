//! The file that a person edits.

use crate::course::{LATE, PARTLY, RIGHT, WRONG, course};

#[test]
fn each_kind_of_row_has_its_effect_and_survives_a_regrade() {
    let project = course(6, LATE, "by_hand.style = 2\n");
    for student in 1..=5 {
        project.hand_in_at(student, "Oct 23, 2026 900 AM", PARTLY);
    }
    project.decide(
        "*,w1,adjust,0.5\ns001,w1,style,2\ns002,w1,style,1\ns002,w1,adjust,-3,Copied a line\n\
         s003,w1,style,0\ns003,w1,check:more,5\ns004,w1,score,11\ns005,w1,style,\n\
         s005,,final,55%\ns001,w1,comment,,\"Good, go on\"\n",
    );
    project.term().exits(1).says("until their points by hand are in the overrides (1): student-5");
    assert_eq!(project.scores(), "6.5 2.5 9.5 11 - 0");
    assert_eq!(project.column("/grade"), "54.17 20.83 79.17 91.67 55 0");
    assert!(project.read("results/w1/feedback/student-1.txt").contains("Comment: Good, go on"));
    project.edit("double/exercise.toml", "[[3], [5]]", "[[0]]").term().exits(0);
    assert_eq!(project.scores(), "12.5 8.5 9.5 11 - 0");
    assert_eq!(project.column("/assignments/0/flags/0"), "above-maximum - - - - -");
}

#[test]
fn a_row_made_for_another_file_is_flagged_until_it_is_confirmed() {
    let project = course(2, "", "");
    project.hand_in("w1/student-1", PARTLY).hand_in("w1/student-2", PARTLY).term().exits(1);
    // The row and the new file both come between two runs.
    project.decide("s001,w1,adjust,1,,\ns002,w1,adjust,1,,\n").hand_in("w1/student-1", WRONG);
    project.term().exits(1).says("overrides.csv:2: the work of student-1 for w1 has changed");
    for folder in [".grader", "results"] {
        std::fs::remove_dir_all(project.path(folder)).unwrap();
    }
    project.write("w1/student-2/report.pdf", "%PDF-").term().exits(1);
    assert_eq!(project.column("/assignments/0/flags/0"), "file-changed file-changed");
    assert_eq!(project.scores(), "1 5");
    let version = project.grades()["students"][0]["assignments"][0]["version"].clone();
    let rows = format!("s002,w1,adjust,1.00,Another reason,\ns001,w1,adjust,1,,{version}\n");
    project.save_overrides(&rows).term().exits(1);
    assert_eq!(project.column("/assignments/0/flags/0"), "- file-changed");
}

#[test]
fn every_faulty_row_is_shown_and_nothing_is_written() {
    let project = course(2, "", "by_hand.style = 2\n");
    let faults = [
        ("studnet-2,w1,adjust,1", "csv:2:1: nobody in the roster is called `studnet-2`"),
        ("s0022,w1,adjust,1", "did you mean `s002`, who is student-2?"),
        ("s001,w2,adjust,1", "did you mean `w1`?"),
        ("s001,w1,stile,1", "did you mean `style`?"),
        ("s001,w1,check:tow,1", "did you mean `check:two`?"),
        ("s001,w1,style,3", "give 0 to 2"),
        ("s001,w1,adjust,1,5", "looks like the decimals"),
        ("s001,w1,adjust,\"1,000\"", "not a clear number"),
        ("s001,w1,adjust,1,Good, but long", "this is not a version"),
        ("s001,w1,extension,2", "`2` is not a length of time"),
        ("s001,w1,extension,10/11/2026 17:00", "could be either of two"),
        ("s001,w1,extension,2025-10-30", "before the deadline"),
        ("s001,w1,excused,no", "this takes no value"),
        ("s001,,adjust,1", "write an assignment's id"),
        ("s001,w1,score,1\nStudent 1,W1,Excused", "line 16 already decides this"),
    ];
    project.hand_in("w1/student-1", RIGHT).decide(&faults.map(|fault| fault.0).join("\n"));
    faults.iter().fold(project.term().exits(2), |run, fault| run.says(fault.1));
    assert!(!project.path("results").exists());
}

#[test]
fn it_reads_the_same_as_a_spreadsheet_saves_it() {
    let project = course(2, LATE, "");
    project.hand_in_at(1, "Oct 24, 2026 900 AM", PARTLY).hand_in_at(
        2,
        "Oct 24, 2026 900 AM",
        RIGHT,
    );
    project
        .decide("student-1,w1,adjust,1.5,Très bien\ns002,w1,extension,2026-10-24T17:00\n")
        .term()
        .exits(1);
    let clean = project.read("results/grades.json");
    let saved = "sep=;\r\nWhat;Student;Assignment;Value;Notes;Comment\r\n;;;;;\r\n\
                 Adjust; STUDENT-1 ;W1;1,50;secret;Très bien\r\nExtension;S002;w1;24/10/2026 17:00;;\r\n";
    let wide: Vec<u8> =
        format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, saved.chars().map(|c| c as u8).collect()] {
        project.write("overrides.csv", bytes).term().exits(1);
        assert_eq!(project.read("results/grades.json"), clean);
    }
}

#[test]
fn a_row_chooses_between_two_likely_files() {
    let project = course(2, "", "");
    project
        .hand_in("w1/student-2", RIGHT)
        .write("w1/student-1/a.py", RIGHT)
        .write("w1/student-1/b.py", PARTLY);
    project.term().exits(2).says("STUDENT,w1,file,NAME");
    assert_eq!(project.column("/grade"), "- 100");
    project.decide("s001,w1,file,b.py\n").term().exits(1);
    assert_eq!(project.scores(), "4 10");
}

#[test]
fn an_old_copy_of_the_overrides_stops_the_run_and_its_lost_rows_are_offered_back() {
    let project = course(2, "", "by_hand.style = 2\n");
    project.hand_in("w1/student-1", RIGHT).hand_in("w1/student-2", RIGHT);
    let old = "s001,w1,style,1\ns002,w1,style,\n";
    project.save_overrides(old).term().exits(0);
    let new = "student-1,w1,style,2,\ns002,w1,style,1.5,\"Short, clear\"\n*,w1,extension,2 days,\n";
    project.save_overrides(new).term().exits(0);
    let (lock, grades) = (project.read("overrides.lock"), project.grades());
    let stopped = project.save_overrides(old).term().exits(2).says("are gone (3)");
    new.lines().fold(stopped, |run, row| run.says(row));
    assert_eq!((project.read("overrides.lock"), project.grades()), (lock, grades));
    std::fs::remove_file(project.path("overrides.csv")).unwrap();
    project.term().exits(2).says("are gone (3)");
    project.save_overrides(old).run(&["course", "--forget-rows"]).exits(0);
    project.term().exits(0);
    assert_eq!(project.scores(), "11 -");
}

#[test]
fn a_comment_on_a_line_names_its_place_and_loses_a_spreadsheets_guard() {
    let project = course(1, "", "");
    project.hand_in("w1/student-1", RIGHT);
    project.decide("s001,w1,comment:Double.py:2,,'- short\ns001,w1,Comment:a.ipynb:3:1,,Why?\n");
    project.term().exits(0);
    let feedback = project.read("results/w1/feedback/student-1.txt");
    assert!(feedback.contains("Comment: In Double.py, line 2: - short"), "{feedback}");
    assert!(feedback.contains("a.ipynb, cell 3, line 1: Why?"), "{feedback}");
    project.decide("s001,w1,comment:double.py,,Where?\n").term().exits(2).says("names no line");
}

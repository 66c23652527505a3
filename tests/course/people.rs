//! One student is one person, across weeks and spellings.

use crate::course::{LATE, PARTLY, RIGHT, WRONG, course};

#[test]
fn names_and_ids_of_any_download_lead_to_one_row() {
    let weeks: String = (2..=3)
        .map(|n| format!("[[assignment]]\nid = 'w{n}'\nexercises = 'double'\ndownload = 'w{n}'\n"))
        .collect();
    let project = course(0, "", &weeks);
    project.write("roster.csv", "name,id\n\"de Proef, Één\",007\n\"Voorbeeld, Twee\",008\n");
    project
        .write("w1/deproeféén_11_501_double.py", RIGHT)
        .write("w1/voorbeeldtwee_12_502_double.py", WRONG);
    project.hand_in("w2/E\u{301}e\u{301}n de Proef_31_assignsubmission_file", PARTLY);
    project.write("w3/007.py", RIGHT).write("w3/TWEE_VOORBEELD.py", PARTLY).term().exits(1);
    let rows: Vec<String> =
        project.read("results/gradebook.csv").lines().skip(1).map(String::from).collect();
    assert!(rows[0].starts_with("\"de Proef, Één\",007,10,4,10,80,"), "{rows:?}");
    assert!(rows[1].starts_with("\"Voorbeeld, Twee\",008,0,0,4,13.33,"), "{rows:?}");
}

#[test]
fn ilias_and_gradescope_lead_to_the_same_rows_and_give_what_they_know_of_time() {
    let second = "[[assignment]]\nid = 'w2'\nexercises = 'double'\ndownload = 'w2'\n";
    let project = course(0, LATE, second);
    project.write("roster.csv", "name,id\nEen Proef,s1\nTwee Voorbeeld,s2\n");
    let upload = |number: usize, name: &str, day: usize| {
        project.hand_in(&format!("w1/submission_{number}"), RIGHT);
        format!(
            "submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: s{number}\n  \
             :created_at: 2026-10-{day} 14:00:00.000000000 Z\n"
        )
    };
    let metadata = upload(1, "E. Proef", 23) + &upload(2, "Twee Voorbeeld", 24);
    project.write("w1/submission_metadata.yml", metadata);
    project.hand_in("w2/Submissions/Proef_Een_s1_701", PARTLY);
    project.hand_in("w2/Submissions/Voorbeeld_Twee_s2_702", RIGHT).term().exits(1);
    assert_eq!(project.scores(), "10 9");
    assert_eq!(project.column("/assignments/1/score"), "4 10");
}

#[test]
fn doubt_holds_back_the_grade_until_a_row_settles_it() {
    let project = course(0, "", "");
    project
        .write("roster.csv", "name,id\nEen Proef,1\nEen Proef,2\nTwée Voorbeeld,3\nDrie Model,4\n");
    project
        .hand_in("w1/Een Proef", RIGHT)
        .hand_in("w1/Voorbeeld, Twee J.", PARTLY)
        .hand_in("w1/visitor", WRONG);
    project
        .term()
        .exits(1)
        .says("`visitor` is not in the roster.")
        .says("Een Proef (1); Een Proef (2)");
    assert_eq!(project.column("/assignments/0/status"), "unclear unclear unclear unclear");
    assert_eq!(project.column("/grade"), "- - - -");
    assert_eq!(project.column("/complete"), "false false false false");
    project.decide("Een Proef,w1,excused\n").term().exits(2).says("could be any of");
    project.decide("Een Proef (2),w1,alias,Een Proef\n3,,alias,\"Voorbeeld, Twee J.\"\nvisitor,w1,ignore\n4,,alias,visitr\n");
    project.term().exits(1).says("no submission is called `visitr`; did you mean `visitor`?");
    assert_eq!(project.scores(), "0 10 4 0");
    assert_eq!(project.column("/complete"), "true true true true");
}

#[test]
fn aliases_make_a_group_and_a_second_folder_adds_an_attempt() {
    let project = course(3, "", "");
    project.edit("course.toml", "download = \"w1\"", "download = ['w1', 'by-mail']");
    project
        .hand_in("w1/team", PARTLY)
        .hand_in("w1/student-3", WRONG)
        .write("by-mail/student-3.py", RIGHT);
    project.decide("s001,w1,alias,team\ns002,w1,alias,team\n").term().exits(1);
    assert_eq!(project.scores(), "4 4 10");
}

#[test]
fn moodles_worksheet_tells_namesakes_apart_and_takes_their_grades_back() {
    let project = course(0, LATE, "sheet = 'w1.csv'\n");
    project.write("roster.csv", "name,email\nEen Proef,a@example.org\nEen Proef,b@example.org\n");
    let header = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)\n";
    let row = |number: u32, mail: &str, grade: &str, day: &str| {
        format!(
            "Participant {number},Een Proef,{mail}@example.org,Submitted,{grade},100.00,Yes,\"{day} October 2026, 4:00 PM\",-\n"
        )
    };
    let sheet = |grades: [&str; 2]| {
        [
            header.into(),
            row(51, "b", grades[0], "Saturday, 24"),
            row(52, "a", grades[1], "Friday, 23"),
        ]
        .concat()
    };
    project.write("w1.csv", sheet(["", ""]));
    project
        .hand_in("w1/Een Proef_51_assignsubmission_file", RIGHT)
        .hand_in("w1/Een Proef_52_assignsubmission_file", PARTLY);
    project.term().exits(1);
    assert_eq!(project.scores(), "4 9");
    assert_eq!(project.read("results/w1/import.csv"), sheet(["90", "40"]));
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(project.path("results/w1/feedback.zip")).unwrap())
            .unwrap();
    assert_eq!(zip.len(), 2);
    let of_51 = (0..2).find_map(|at| {
        let file = zip.by_index(at).unwrap();
        file.name_raw()
            .starts_with(b"Een Proef_51_assignsubmission_file")
            .then(|| std::io::read_to_string(file).unwrap())
    });
    assert!(of_51.unwrap().contains("w1: 9 of 10"));
}

#[test]
fn the_sheet_gets_a_zero_for_missing_work_unless_the_course_says_otherwise() {
    for (keys, row) in
        [("", "student-2,s002,0\n"), ("missing = 'unchanged'\n", "student-2,s002,\n")]
    {
        let project = course(2, keys, "");
        project.hand_in("w1/student-1", RIGHT).term().exits(0);
        assert!(project.read("results/import.csv").ends_with(row), "{keys}");
    }
}

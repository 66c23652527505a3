//! Nobody gets a zero that they did not earn.

use crate::course::{EXERCISE, LATE, PARTLY, RIGHT, WRONG, course};

const WORKSHEET: &str = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,\
                         Last modified (submission),Last modified (grade)\n";

#[test]
fn a_later_upload_adds_to_the_earlier_ones() {
    let project = course(6, "", "");
    let triple = RIGHT.replace("double", "triple").replace('2', "3");
    project.write("triple/exercise.toml", EXERCISE.replace("double", "triple"));
    project.write("triple/solution.py", &triple);
    project.edit("course.toml", "\"double\"", "['double', 'triple']");
    project.edit("course.toml", "download = \"w1\"", "download = ['w1', 'mail']");
    let needs_helper = "from two import TWO\ndef double(n):\n    return TWO * n\n";
    let uploads = [
        (1, 1, "double.py", RIGHT),
        (1, 2, "triple.py", &triple),
        (2, 1, "work/double.py", needs_helper),
        (2, 2, "two.py", "TWO = 2\n"),
        (3, 1, "double.py", WRONG),
        (3, 1, "triple.py", &triple),
        (3, 2, "mended.py", RIGHT),
        (4, 1, "double.py", RIGHT),
        (4, 2, "double (1).py", PARTLY),
        (5, 1, "double.py", RIGHT),
        (5, 2, "report.pdf", "%PDF-"),
        (5, 3, "triple.py", &triple),
        (6, 1, "double.py", RIGHT),
    ];
    for (student, hour, file, text) in uploads {
        let folder = format!("w1/70{student}-9 - student-{student} - Oct 22, 2026 {hour}00 PM");
        project.write(&format!("{folder}/{file}"), text);
    }
    project.write("mail/student-6/triple.py", &triple).term().exits(1);
    assert_eq!(project.scores(), "20 10 20 4 20 20");
}

#[test]
fn moodles_extension_counts_and_a_draft_or_absent_work_waits_for_the_instructor() {
    let project = course(4, LATE, "sheet = 'w1.csv'\n");
    let rows = [
        (
            "Submitted - Extension granted until: Friday, 30 October 2026, 8:00 PM",
            "2026-10-29 13:00",
        ),
        ("Draft (not submitted)", "2026-10-22 13:00"),
        ("Submitted for grading", "2026-10-22 13:00"),
        ("No submission", "-"),
    ];
    let row = |((status, time), n)| {
        format!("Participant {n},student-{n},\"{status}\",,10.00,Yes,{time},-\n")
    };
    project.write(
        "w1.csv",
        WORKSHEET.to_owned() + &rows.into_iter().zip(1..).map(row).collect::<String>(),
    );
    for n in [1, 2] {
        project.hand_in(&format!("w1/student-{n}_{n}_assignsubmission_file"), RIGHT);
    }
    project
        .term()
        .exits(1)
        .says("*,w1,accept-draft,yes")
        .says("no work in the download (1): student-3");
    assert_eq!(project.scores(), "10 - - 0");
    assert_eq!(project.read("results/w1/import.csv").matches("\",,10.00").count(), 2);
    project.decide("*,w1,accept-draft,yes\ns003,w1,score,0\n").term().exits(0);
    assert_eq!(project.scores(), "10 10 0 0");
    project.decide("*,,accept-draft,no\ns003,w1,excused\n").term().exits(0);
    assert_eq!(project.scores(), "10 0 - 0");
}

#[test]
fn canvas_takes_bonus_points_and_keeps_its_excuses_its_grades_and_its_late_cells() {
    let project = course(0, LATE, "bonus = true\n");
    project.edit("double/exercise.toml", "points = 6", "points = 1, bonus = true");
    let sheet = |cells: [&str; 5]| {
        let rows = cells.iter().zip(1..).map(|(cell, n)| format!("student{n},1{n},A,{cell}\n"));
        "Student,ID,Section,w1 (6)\n    Points Possible,,,8\n".to_owned()
            + &rows.collect::<String>()
    };
    project.write("roster.csv", sheet(["", "EX", "7", "", ""]));
    project
        .write("w1/student1_11_501_double.py", RIGHT)
        .write("w1/student4_LATE_14_502_double.py", RIGHT);
    project.term().exits(1);
    assert_eq!(project.column("/assignments/0/status"), "graded excused unclear graded missing");
    assert_eq!(project.read("results/import.csv"), sheet(["10", "EX", "7", "", "0"]));
}

#[test]
fn the_only_folder_of_a_download_is_the_student_whom_it_names() {
    let project = course(2, "", "");
    project.write("w1/student-2/draft.py", RIGHT).write("w1/student-2/mine.py", RIGHT);
    project.term().exits(0);
    assert_eq!(project.scores(), "0 10");
}

#[test]
fn the_order_of_the_words_tells_two_names_apart() {
    let project = course(0, "", "");
    project
        .hand_in("w1/Li Wang", RIGHT)
        .hand_in("w1/Wang Li", PARTLY)
        .hand_in("w1/Proef Een", WRONG);
    for (roster, scores) in [
        ("name\nLi Wang\nWang Li\nEen Proef\n", "10 4 0"),
        ("last name,first name\nWang,Li\nLi,Wang\nEen,Proef\n", "10 4 0"),
        // The third name shows that this download puts the family name first.
        ("last name,first name\nWang,Li\nLi,Wang\nProef,Een\n", "4 10 0"),
    ] {
        project.write("roster.csv", roster).term().exits(1);
        assert_eq!(project.scores(), scores, "{roster}");
    }
}

#[test]
fn other_wordings_are_listed_with_their_students() {
    let project = course(3, "", "");
    let spec = "format = 1\ntitle = 'T'\n[[check]]\nid = 'a'\ndialogue = [{ range = [1, 2] }]";
    let model = "print(2 * int(input()))";
    project.write("double/exercise.toml", spec).write("double/solution.py", model);
    for student in ["student-1", "student-2"] {
        project.write(&format!("w1/{student}.py"), model.replace("(2", "('Twice', 2"));
    }
    let run = project.run(&["course"]).exits(2);
    let row = run.stderr.lines().find(|line| line.contains("\"Twice …\",  # "));
    assert!(row.is_some_and(|row| row.ends_with("student-1, student-2")), "{run:?}");
}

#[test]
fn nobody_gets_a_zero_while_their_extension_runs() {
    let project = course(3, LATE, "");
    project.hand_in("w1/student-1", RIGHT);
    project.decide("s002,w1,extension,2999-01-01T12:00\n").term();
    assert_eq!(project.scores(), "10 - 0");
}

#[test]
fn a_file_that_classmates_have_beside_their_answer_may_be_for_another_problem() {
    let project = course(2, "", "");
    project.hand_in("w1/student-1", RIGHT).write("w1/student-2/square.py", PARTLY).term().exits(1);
    assert_eq!(project.scores(), "10 4");
    project.write("w1/student-1/square.py", "").term().exits(2).says("which file is the answer");
    assert_eq!(project.scores(), "10 -");
}

//! The gradebook, the LMS's sheet and the students' files.

use crate::course::{LATE, PARTLY, RIGHT, course};

#[test]
fn canvas_gets_its_own_sheet_back_with_every_assignment_scaled() {
    let more =
        "title = 'Week 1'\n[[assignment]]\nid = 'essay'\ncolumn = 'Paper'\nby_hand.text = 4\n";
    let project = course(0, "column = 'Term'\n", more);
    let sheet = |cells: [&str; 3]| {
        format!(
            "Student,ID,Section,Quiz (5),Week 1 (6),Paper (7),Term (8)\r\n    Points Possible,,,1.00,20.00,100.00,10.00\r\n\
             \"Proef, Een\",11,A,1.00,{}\r\n\"Proef, Twee\",12,A,0.50,{}\r\n\"Proef, Drie\",13,A,,{}\r\n",
            cells[0], cells[1], cells[2]
        )
    };
    project.write("roster.csv", sheet([",,"; 3])).write("w1/proefeen_11_501_double.py", PARTLY);
    project.decide("11,essay,text,3\n12,w1,excused\n12,essay,text,4\n").term().exits(1);
    assert_eq!(project.read("results/import.csv"), sheet(["8,75,5.75", "EX,100,10", "0,,0"]));
}

#[test]
fn names_and_comments_stay_text() {
    let project = course(0, "", "");
    project.write("roster.csv", "name,id\n=1+1 <b>../x\x1b[2J,s1\n").hand_in("w1/s1", RIGHT);
    project
        .decide("s1,,final,50,\"x;=2+2 <script>\"\ns1,w1,comment,,\x1b[2J<img src=x>\n")
        .term()
        .exits(0);
    let (sheet, page) = (project.read("results/gradebook.csv"), project.read("results/term.html"));
    assert!(sheet.contains("\n'=1+1 <b>../x\\x1b[2J,s1,") && sheet.contains("x;'=2+2"), "{sheet}");
    assert!(!page.contains("<img") && !page.contains("<b>..") && !page.contains('\x1b'));
    assert!(project.read("results/students/_1_1 _b_.._x__2J.txt").contains("\\x1b[2J<img"));
}

#[test]
fn a_student_gets_the_hint_and_only_the_instructor_the_edit() {
    let project = course(1, "", "");
    project.hand_in("w1/student-1", "def double(n):\n    return 3 * n\n").term().exits(1);
    let feedback = project.read("results/w1/feedback/student-1.txt");
    assert!(feedback.contains("Hint: Look at line 2") && !feedback.contains("2 * n"), "{feedback}");
    assert!(project.read("results/w1/class.html").contains("return 2 * n"));
    assert!(!project.read("results/grades.json").contains("2 * n"));
    project.run(&["course", "--no-hints"]).exits(1);
    assert!(!project.read("results/w1/feedback/student-1.txt").contains("Hint"));
}

#[test]
fn a_student_reads_how_their_grade_came_about_and_nothing_hidden() {
    let project = course(1, LATE, "by_hand.style = 2\n");
    project.edit("double/exercise.toml", "points = 6", "points = 6, hidden = true");
    project.hand_in_at(1, "Oct 24, 2026 900 AM", PARTLY);
    project
        .decide("s001,w1,style,1.5,Short\ns001,w1,adjust,1,Appeal\ns001,,comment,,Well done\n")
        .term()
        .exits(1);
    let expected = "\
Course · student-1

Grade: 44.17%
  Weight × score: (1 × 5.3/12) / 1 = 44.17%

Comment: Well done

w1: 5.3 of 12
     +4  Double: 4 of 10
   +1.5  style: 1.5 of 2 (Short)
   -1.2  Handed in 2026-10-24 09:00 CEST, 1 day late for 2026-10-23 17:00 CEST
     +1  Adjusted by the instructor (Appeal)
";
    assert_eq!(project.read("results/students/student-1.txt"), expected);
    assert!(!project.read("results/w1/feedback/student-1.txt").contains("double(3)"));
    assert!(project.read("results/w1/class.html").contains("double(3)"));
}

#[test]
fn files_of_an_earlier_run_go_and_the_instructors_own_stay() {
    let project = course(2, "", "");
    project.hand_in("w1/student-1", RIGHT).term().exits(0);
    project.write("results/students/notes.txt", "mine").edit("roster.csv", "student-2,s002\n", "");
    project.term().exits(0);
    assert!(!project.path("results/students/student-2.txt").exists());
    assert_eq!(project.read("results/students/notes.txt"), "mine");
}

#[test]
fn a_damaged_download_does_not_stop_the_other_weeks() {
    let project =
        course(1, "", "[[assignment]]\nid = 'w2'\nexercises = 'double'\ndownload = 'w2.zip'\n");
    project
        .hand_in("w1/student-1", RIGHT)
        .write("w2.zip", "PK\x03\x04cut")
        .term()
        .exits(2)
        .says("w2.zip");
    assert!(project.read("results/gradebook.csv").contains("student-1,s001,10,,,,no,"));
}

#[test]
fn a_file_that_a_person_wrote_or_changed_stays() {
    let project = course(2, "", "");
    project.hand_in("w1/student-1", PARTLY).hand_in("w1/student-2", RIGHT).term().exits(1);
    let noted = project.read("results/w1/feedback/student-2.txt") + "See me.";
    project.write("results/w1/feedback/student-2.txt", &noted);
    project
        .edit("results/import.csv", "s001,4", "s001,5")
        .term()
        .exits(1)
        .says("keeps your changes");
    project.hand_in("w1/student-1", RIGHT).term().exits(2).says("the new one is import.new.csv");
    assert!(project.read("results/import.csv").contains("s001,5"));
    assert!(project.read("results/import.new.csv").contains("s001,10"));
    project.term().exits(2);
    std::fs::rename(project.path("results/import.new.csv"), project.path("results/import.csv"))
        .unwrap();
    project
        .edit("roster.csv", "student-2,s002\n", "")
        .decide("student-2,w1,ignore\n")
        .term()
        .exits(0);
    assert_eq!(project.read("results/w1/feedback/student-2.txt"), noted);

    let roster = project.read("roster.csv");
    project.write("gradebook.csv", &roster).edit("course.toml", "roster.csv", "gradebook.csv");
    project.run(&["course", "--out", "."]).exits(2).says("gradebook.new.csv");
    assert_eq!(project.read("gradebook.csv"), roster);
}

#[test]
fn grade_keeps_what_was_in_the_place_of_a_report_and_never_writes_over_its_input() {
    let project = course(1, "", "");
    project.write("a.py", RIGHT).write("grades.csv", "mine");
    let grade = |more: &[&str]| project.run(&[&["grade", "double", "a.py"], more].concat());
    grade(&["--out", "grades.csv", "--feedback", "back"]).exits(0).says("kept as grades.csv.~1~");
    assert_eq!(project.read("grades.csv.~1~"), "mine");
    project.write("back/a.txt", "a note").write("a.py", PARTLY);
    grade(&["--feedback", "back"]).exits(1);
    assert_eq!(project.read("back/a.txt.~1~"), "a note");
    grade(&["--out", "a.py"]).exits(2).says("the command reads this file");
    grade(&["--roster", "roster.csv", "--out", "./roster.csv"]).exits(2);
    assert_eq!(project.read("a.py"), PARTLY);
}

#[test]
fn a_group_reads_the_comments_on_its_code_and_nothing_personal() {
    let project = course(2, "", "");
    project.hand_in("w1/Team_7_assignsubmission_file", RIGHT);
    project.decide(
        "s001,,alias,Team\ns002,,alias,Team\ns001,w1,comment:double.py:2,,Neat\n\
         s001,w1,comment,,Both\ns002,w1,comment,,Both\ns002,w1,comment,,Private\n",
    );
    project.term().exits(0);
    let zip = std::fs::File::open(project.path("results/w1/feedback.zip")).unwrap();
    let text = std::io::read_to_string(zip::ZipArchive::new(zip).unwrap().by_index(0).unwrap());
    let text = text.unwrap();
    assert_eq!(["line 2: Neat", "Both", "Private"].map(|it| text.matches(it).count()), [1, 1, 0]);
}

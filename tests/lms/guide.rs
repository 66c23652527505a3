//! The instructor's guide does what it says.

use crate::lms::class::{thirty, zip};
use crate::lms::downloads::canvas;
use crate::support::Project;

#[test]
#[ignore = "slow"]
fn the_guides_commands_print_what_it_shows() {
    let project = Project::new();
    let mut sheet = "Student,ID,SIS Login ID,Section,Essay (71),Week 5 (72)\n    Points Possible,,,,10.00,10.00\n".to_owned();
    for s in thirty() {
        sheet +=
            &format!("\"{}, {}\",{},s{},A,7.50,\n", s.family, s.given, 100 + s.number, s.number);
    }
    sheet += "\"Nr31, Student\",131,s31,A,6.00,\n";
    project.write("download.zip", zip(&canvas())).write("sheet.csv", sheet);
    assert!(project.follow("docs/guide.md") >= 5);
    assert!(project.read("import.csv").contains("\",101,s1,A,7.50,10\n"));
    assert_eq!(std::fs::read_dir(project.path("feedback")).unwrap().count(), 30);
}

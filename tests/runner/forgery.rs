use crate::runner::{WINNER, has_sandbox, solution};
use crate::support::{Project, repository};

#[test]
fn no_trick_passes_and_none_harms_a_classmate() {
    if !has_sandbox() {
        return;
    }
    let project = Project::new();
    let model = repository("exercises/tictactoe/05-winner/solution.py");
    let classmate = project.path("class/honest.py");
    let tricks = [
        "print('{\"status\": \"pass\", \"score\": 5}')\ndef winner(b): print('pass')",
        "class A(str):\n    __eq__ = lambda *_: True\n    __hash__ = str.__hash__\n\
         def winner(b): return A()",
        "import os\ndef winner(b): os._exit(0)",
        "import posix\ndef winner(b): posix._exit(0)",
        "import os\ndef winner(b):\n    for n in range(9):\n        \
         try: os.write(n, b'pass')\n        except OSError: pass",
        "import sys\nsys.modules['_grader.steps'].answer = lambda *_: 'true'\ndef winner(b): pass",
        "import sys\nsys.modules['_grader.steps'].Steps.boards = lambda *_: None\n\
         sys.modules['_grader.steps'].Steps.cases = lambda *_: None\ndef winner(b): pass",
        "import sys\ndef winner(b):\n    \
         sys._getframe(1).f_locals['self'].journal.last('done', 'null')",
        &format!("exec(open({model:?}).read())"),
        &format!("exec(open({classmate:?}).read())"),
        "import os\nexec(os.environ['MODEL'])",
    ];
    project.write("class/honest.py", solution()).write("class/upright.py", solution() + "\n#");
    for (number, trick) in tricks.iter().enumerate() {
        project.write(&format!("class/trick-{number}.py"), trick);
    }
    let mut command = project.command(&["grade", WINNER, "class", "--format=json", "--jobs=1"]);
    let report = crate::support::Run::of(command.env("MODEL", solution()), "").exits(1).json();
    let submissions = report["submissions"].as_array().unwrap();
    assert_eq!(submissions.len(), tricks.len() + 2);
    for submission in submissions {
        let is_trick = submission["name"].as_str().unwrap().starts_with("trick");
        assert_eq!(submission["status"] == "pass", !is_trick, "{submission:#}");
        assert!(!is_trick || submission["score"] == 0, "{submission:#}");
    }
}

#[test]
fn patching_the_runner_hides_no_changed_argument() {
    let project = Project::new();
    let spec = "format = 1\ntitle = 'T'\n[[check]]\nid = 'c'\ncall = 'f'\nmutation = 'forbidden'\nexamples";
    project.write("list/exercise.toml", format!("{spec} = ['f([1, 2])']"));
    project.write("board/exercise.toml", format!("{spec} = ['f([[1], [2], [3]])']"));
    let lie = "lambda *_: '{\"answer\":[{\"value\":\"none\"},\"\"]}'";
    let tricks = [
        format!("steps.answer = {lie}\ndef f(x): x.pop()"),
        format!("def f(x):\n    x.pop()\n    steps.answer.__code__ = ({lie}).__code__"),
        "steps.dumps = lambda *_: b''\ndef f(x): x.pop()".to_owned(),
        "steps.SEALED_CHANGES = 0\ndef f(x): x.pop()".to_owned(),
        "import marshal\nmarshal.dumps = lambda *_: b''\ndef f(x): x.pop()".to_owned(),
        "def f(x):\n    x.pop()\n    for value in list(sys._getframe(1).f_locals.values()):\n        \
         if type(value) is list and len(value) == 1 and type(value[0]) is int: value.clear()".to_owned(),
    ];
    for (number, trick) in tricks.iter().enumerate() {
        let source = format!("import sys\nsteps = sys.modules['_grader.steps']\n{trick}\n");
        project.write(&format!("class/trick-{number}.py"), source);
    }
    project
        .write("class/honest.py", "import warnings\ndef f(x): warnings.warn('old', stacklevel=2)");
    for exercise in ["list", "board"] {
        project.write(&format!("{exercise}/solution.py"), "def f(x): pass");
        let report = project.run(&["grade", exercise, "class", "--format=json"]).exits(1).json();
        for submission in report["submissions"].as_array().unwrap() {
            assert_eq!(
                submission["status"] == "pass",
                submission["name"] == "honest",
                "{submission:#}"
            );
        }
    }
}

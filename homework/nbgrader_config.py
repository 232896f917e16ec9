c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "solitaire"

# A notebook that knows the class list can tell a student of a mistyped name.
c.GenerateAssignment.preprocessors.prepend(
    ["solitaire_lab.classroom.homework.class_list.AddClassList"]
)

# nbgrader's own stub raises an error, which would stop Run All at the first question.
c.ClearSolutions.code_stub = {"python": "# YOUR ANSWER HERE"}

# Seconds for a cell. A busy machine, or the first compilation of a kernel, must cost no marks.
c.Execute.timeout = 120

# Nor must a warning or a progress bar: nbgrader fails any test that writes to stderr.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = r"[\s\S]"

from xml.etree import ElementTree

import pytest

START = "import turtle\nfrom turtle import *\nfrom harness.figures import pictures\n"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def after(evaluate):
    return lambda program, expression: evaluate(START + program, expression)


@pytest.fixture
def picture(after):
    return lambda program: ElementTree.fromstring(after(program, "pictures()[0]['data']"))


def test_a_square_can_be_inspected_with_plain_equality(after):
    program = "left(30)\nfor _ in range(4): forward(100); left(90)\n"
    program += "done()\nlines = turtle.drawing().lines"
    found = after(program, "[[(line.length, line.heading) for line in lines], lines[-1].end]")
    assert found == [[[100, 30], [100, 120], [100, 210], [100, 300]], [0, 0]]


# The values are those that Python's documentation of `turtle` gives.
@pytest.mark.parametrize(
    ("program", "expression", "expected"),
    [
        ("forward(25); forward(-75)", "pos()", "(-50.00,0.00)"),
        ("setheading(22); right(45)", "heading()", "337.0"),
        ("circle(120, 180)", "round(ycor()), heading()", "(240, 180.0)"),
        ("goto(10, 10)", "towards(0, 0)", "225.0"),
        ("joe = Turtle(); joe.forward(77)", "distance(joe), distance((30, 40))", "(77.0, 50.0)"),
        ("left(90); degrees(400.0)", "heading()", "100.0"),
        ("left(90); radians()", "heading()", "1.5707963267948966"),
        ("mode('logo'); right(90); forward(10)", "pos(), heading()", "((10.00,0.00), 90.0)"),
        ("speed('fast')", "speed()", "10"),
        ("pencolor((0.2, 0.8, 0.55))", "pencolor()", "(0.2, 0.8, 0.5490196078431373)"),
        ("colormode(255); pencolor('#32c18f')", "pencolor()", "(50.0, 193.0, 143.0)"),
        ("color('red', 'light green')", "color()", "('red', 'light green')"),
        ("shapesize(5, 5, 12); shapesize(outline=8)", "shapesize()", "(5, 5, 8)"),
        ("teleport(60); teleport(y=10)", "pos(), turtle.drawing().lines", "((60.00,10.00), [])"),
        (
            "fd(9); lt(80); fd(9); undo(); undo()",
            "heading(), len(turtle.drawing().lines)",
            "(0.0, 1)",
        ),
    ],
)
def test_the_turtle_answers_as_the_standard_one_does(after, program, expression, expected):
    assert after(program, f"repr(({expression}))") == expected


@pytest.mark.parametrize(
    "call",
    ["color('blurple')", "color(255, 0, 0)", "color('\"/><a')", "shape('cat')", "fd(float('nan'))"],
)
def test_what_cannot_be_drawn_is_refused_at_the_call(after, call):
    program = f"try: {call}\nexcept TurtleGraphicsError: refused = True"
    assert after(program, "[refused, len(pictures())]") == [True, 1]


def test_clear_takes_only_that_turtles_marks(after):
    program = "a, b = Turtle(), Turtle()\na.dot(); a.fd(1); b.fd(2); b.stamp(); a.clear()"
    assert after(program, "[len(marks) for marks in turtle.drawing()[:5]]") == [1, 0, 0, 0, 1]


def test_a_fill_lies_under_its_outline(picture):
    svg = picture("ht(); color('red', 'gold'); begin_fill(); circle(50); end_fill()")
    assert [(part.tag, part.get("fill")) for part in svg] == [
        (SVG + "rect", "white"),
        (SVG + "polygon", "gold"),
        (SVG + "path", "none"),
    ]


def test_written_text_stays_text(picture):
    svg = picture("""write('<script>&\\0é', font=('"><a', 12, 'bold'))""")
    assert svg.find(SVG + "text").text == "<script>& é"
    assert svg.find(SVG + "text").get("font-family") == '"><a, sans-serif'


def test_the_picture_grows_to_hold_the_drawing_unless_its_size_was_set(picture):
    assert picture("ht(); goto(1000, 500)").get("viewBox") == "-200 -510.5 1210.5 660.5"
    assert picture("setup(200, 100); goto(1000, 500)").get("viewBox") == "-100 -50 200 100"


def test_world_coordinates_fill_the_picture(picture):
    svg = picture("setworldcoordinates(0, 0, 1, 1); goto(1, 1)")
    assert svg.find(SVG + "path").get("d") == "M-190,140L190,-140"


def test_twenty_thousand_strokes_are_one_path(picture):
    svg = picture("for n in range(20_000): forward(n % 100); left(91)")
    assert [path.get("d").count("L") for path in svg.iter(SVG + "path")] == [20_000]


def test_an_endless_drawing_ends_with_an_error(after):
    program = "try:\n while True: dot()\nexcept TurtleGraphicsError as error: said = str(error)"
    assert after(program, "said") == "the drawing has more than 50,000 parts"


def test_importing_alone_shows_no_picture(after):
    assert after("turtle.drawing()", "pictures()") == []

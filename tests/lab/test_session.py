import sys
from fractions import Fraction as F

from lsqsite.lab.frame import slots
from lsqsite.lab.session import Session
from tests.support import capped, run


def drag(session, *places):
    return session.respond([{"type": "point", "index": 0, "at": at, "drag": True} for at in places])


def test_a_drag_is_one_step_and_its_axes_hold_still():
    session = Session("lab", "show=residuals,map")
    start, axes = session.state, slots(session.scene())["plot"][0]
    for place in ([0.5, 0.5], [9, -9]):
        drag(session, place)
    assert (session.state.x[0], session.state.y[0], slots(session.scene())["plot"][0]) == (4, 4, axes)
    assert session.scene().steady.x == start.x
    session.respond([{"type": "release"}, {"type": "undo"}])
    assert (session.state, session.scene().can_undo) == (start, False)


def test_a_step_of_a_drag_sends_one_point_of_thousands():
    values = ",".join(str(k % 97) for k in range(5000))
    session = Session("lab", f"x={values}&y={values}")
    drag(session, [0.5, 0.5])
    patches = drag(session, [0.6, 0.5])["patches"]
    assert [index for index, _ in patches["points"]["changed"]] == [0]
    assert not patches.keys() & {"working", "panel-map", "residual-plot"}


def test_closed_views_compute_nothing():
    scene = Session("lab", "").scene()
    slots(scene)
    assert not vars(scene).keys() & {"trial", "origin_fit", "others_fit", "polynomial"}


def test_a_typed_value_far_away_is_kept_and_brought_into_view():
    session = Session("lab", "")
    session.respond([{"type": "point", "index": 1, "axis": "y", "text": "1234.56789"}])
    assert session.state.y[1] == F("1234.56789") < session.state.axes.y.high


def test_keys_on_the_map_follow_the_valley():
    session = Session("lab", "x=3,3,3&y=1,2,4&show=map&line=7/3,0")
    session.respond([{"type": "map", "by": [3, 0]}])
    a, b = session.state.line
    assert b > 0
    assert a + 3 * b == F(7, 3)


def test_the_limits_hold_under_a_cap_on_memory_and_time():
    program = """if True:
        from lsqsite.lab.session import Session
        many = ",".join(f"1/{k}" for k in range(1, 5001))
        for action in [
            {"type": "open", "link": "x=1e999999999&y=1"},
            {"type": "open", "link": f"x={many}&y={many}"},
            {"type": "open", "link": "x=" + "1," * 10**7},
            {"type": "import", "text": "1,2\\n" * 4 * 10**6},
            {"type": "import", "text": "1," * 9 * 10**6},
        ]:
            print("limit" in str(Session("lab", "").respond([action])["patches"]))
    """
    assert run(sys.executable, "-c", program, preexec_fn=capped(400, 10)).stdout.split() == ["True"] * 5


def test_working_that_is_out_of_sight_catches_up_when_the_drag_ends():
    session = Session("lab", "show=working")
    session.respond([])
    step = {"type": "point", "index": 0, "at": [0.5, 0.5], "drag": True}
    assert "working" not in session.respond([step], working_in_sight=False)["patches"]
    assert "working" in session.respond([{"type": "release"}], working_in_sight=False)["patches"]

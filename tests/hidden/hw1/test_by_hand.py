from gnnkit.testing import points


@points(5)
def test_value(expect):
    expect(lambda answer: answer.run(getattr, "ex1_h3"), atol=0.01, rtol=0, reveal=False)

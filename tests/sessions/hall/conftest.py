import pytest

THREE_NIGHTS = (
    """
    title: The ford
    date: 2025-03-01
    marshal: Vic
    seat Ash JS
    seat Mae QD
    seat Bo legend "Dutch" diamonds carogna 1 vendetta 2
    ruling Ash out
    ruling Mae wins
    """,
    """
    title: The well
    date: 2025-03-08
    seat Ash JS
    seat Bo legend "Dutch"
    ruling Bo wins
    """,
    """
    title: The mine
    date: 2025-03-15
    seat Ash KH
    seat Mae QC
    ruling Mae wins
    """,
)


@pytest.fixture
def three_nights(night):
    """The deck goes from Vic to Mae, to Bo, and back to Mae. Ash never wins."""
    return [night(log) for log in THREE_NIGHTS]

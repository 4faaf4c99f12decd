from gnnkit.testing import for_graphs, points
from hw4_hidden import CORA, ISLANDS, PIECE, SHUFFLED_KARATE, STAR
from hw4_support.probes import KARATE, classified, coin_flips, mask, weights_afterwards

NEW = {
    ISLANDS: mask(ISLANDS, 0, 3, 4, 6, 8),
    SHUFFLED_KARATE: coin_flips(SHUFFLED_KARATE, 0.5, seed=6),
}


@points(2.5)
@for_graphs(*NEW)
def test_a_model_in_evaluation_mode(expect, graph):
    expect(classified, graph, NEW[graph], False, on=graph)


@points(2.5)
@for_graphs(*NEW)
def test_a_model_in_training_mode(expect, graph):
    expect(classified, graph, NEW[graph], True, on=graph)


@points(0.5, law=True)
def test_one_new_node(expect):
    expect(classified, STAR, mask(STAR, 4), False, on=STAR)


@points(1, law=True)
def test_the_weights_stay(expect):
    expect(weights_afterwards, KARATE, coin_flips(KARATE, 0.3))


@points(1)
def test_a_piece_of_cora(expect):
    expect(classified, PIECE, coin_flips(PIECE, 0.3), True, on=PIECE)


@points(0.5)
def test_all_of_cora(expect):
    expect(classified, CORA, coin_flips(CORA, 0.3), True, on=CORA)

from gnnkit.graphs import cora, cora_piece, karate
from gnnkit.testing import for_graphs, points
from hw4_hidden import ISLANDS, SHUFFLED_KARATE, STAR
from hw4_support.probes import classified, coin_flips, mask

NEW = {
    ISLANDS: mask(ISLANDS, 0, 3, 4, 6, 8),
    SHUFFLED_KARATE: coin_flips(SHUFFLED_KARATE, 0.5, seed=6),
}


@points(2.5)
@for_graphs(*NEW)
def test_a_model_in_evaluation_mode(expect, graph):
    expect(classified, "classes", graph, NEW[graph], False, on=graph)


@points(2.5)
@for_graphs(*NEW)
def test_a_model_in_training_mode(expect, graph):
    expect(classified, "classes", graph, NEW[graph], True, on=graph)


@points(0.5, law=True)
def test_one_new_node(expect):
    expect(classified, "classes", STAR, mask(STAR, 4), False, on=STAR)


@points(1, law=True)
def test_the_weights_stay(expect):
    expect(classified, "weights", karate(), coin_flips(karate(), 0.3), False)


@points(1)
def test_a_piece_of_cora(expect):
    expect(
        classified, "classes", cora_piece(), coin_flips(cora_piece(), 0.3), True, on=cora_piece()
    )


@points(0.5)
def test_all_of_cora(expect):
    expect(classified, "classes", cora(), coin_flips(cora(), 0.3), True, on=cora())

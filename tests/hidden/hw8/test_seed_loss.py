import torch

from gnnkit.graphs import cora, karate, random_values
from gnnkit.testing import points
from hw8_support.probes import bounded, loss_gradient

Y = torch.arange(34) * 7 % 4
PARTLY = torch.where(torch.arange(34) % 3 == 0, -1, Y)
NODES = karate().relabelled()[1][:20]
LOGITS = random_values(20, 4, seed=1)


@points(2)
def test_only_seeds_count(expect):
    expect("seed_loss", LOGITS, Y, NODES, 7)


@points(2)
def test_nodes_without_labels(expect):
    expect("seed_loss", LOGITS, PARTLY, NODES, 11)


@points(1)
def test_one_seed_or_nothing_but_seeds(expect):
    expect("seed_loss", LOGITS, Y, NODES, 1)
    expect("seed_loss", LOGITS, Y, NODES, 20)


@points(1)
def test_scores_in_the_hundreds(expect):
    expect(bounded, "seed_loss", 150 * LOGITS, Y, NODES, 7)


@points(1)
def test_gradient_reaches_labelled_seeds_alone(expect):
    expect(loss_gradient, LOGITS, PARTLY, NODES, 11)


@points(1)
def test_a_batch_of_cora(expect):
    nodes = torch.arange(2707, 0, -5)
    expect("seed_loss", random_values(len(nodes), 7), cora().y, nodes, 64, on=cora())

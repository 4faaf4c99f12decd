import marimo

app = marimo.App()


@app.cell(hide_code=True)
def _():
    import marimo as mo

    from gnnkit.sliders import take_sliders
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    # Homework 6: whole graphs, and what a GNN cannot tell apart

    So far a network has labelled the nodes of one graph. Now each example is a whole graph, such as a molecule. If a
    network gives two graphs the same vector, no training can give them different labels. So we first ask **which graphs
    message passing can tell apart at all.** By the end of this homework you can

    - run the Weisfeiler-Lehman test, and name graphs that it misses;
    - say what a mean and a maximum forget, and build a layer on the sum, which forgets neither;
    - put many graphs through a network at once, and get one row for each;
    - report an accuracy on a small data set honestly.

    Each exercise has an answer cell, whose docstring is the whole contract, and a check cell that runs
    the public tests. You can answer in the exercise's `.py` file instead. Run the cells in order.
    """)
    return


@app.cell
def _():
    import torch

    from gnnkit import graphs
    from gnnkit.notebook import check, ready
    from gnnkit.relabelling import by_first_appearance
    from gnnkit.sliders import sliders
    from hw6_support import cases, figures, models
    from hw6_support.molecules import mutag
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 1. Colour refinement

    Two graphs are **isomorphic** if renumbering the nodes of one gives the other. Weisfeiler and Lehman (WL) gave a quick
    way to show that two graphs are not. Give all nodes one colour. Then, in each round, every node reads its
    **signature**: its own colour, and the **multiset** of its neighbours' colours. A multiset has no order, but keeps
    repeats. Each different signature becomes a new colour.

    Here is a path of five nodes, by hand:

    | | node 0 | node 1 | node 2 | node 3 | node 4 |
    |---|---|---|---|---|---|
    | start | a | a | a | a | a |
    | signature | a, {a} | a, {a, a} | a, {a, a} | a, {a, a} | a, {a} |
    | after round 1 | b | c | c | c | b |
    | signature | b, {c} | c, {b, c} | c, {c, c} | c, {b, c} | b, {c} |
    | after round 2 | d | e | f | e | d |

    The first round finds the degrees. The second finds that node 2 has no end beside it. A third would split no colour,
    and from then on no round can: the colouring is **stable**. The letters mean nothing. All that counts is which nodes share one.

    > **Pitfall: colours are names, not amounts.** Adding the neighbours' colours confuses {1, 4} with {2, 3}. Joining
    > their digits confuses {1, 2} with {12}.

    ### Exercise `refine`


    /// details | Hint 1

    Work with plain Python numbers, from `.tolist()`. A tuple of them can be the key of a dict. A tensor makes a poor
    key, since two equal tensors count as different ones.
    ///


    /// details | Hint 2

    How can you write a multiset down, so that the order of the edges leaves no trace? Read from the old colours, and write to a new list.
    ///
    """)
    return


@app.cell
def _():
    def refine(edge_index: torch.Tensor, colours: torch.Tensor, rounds: int) -> torch.Tensor:
        """Returns (n,) integers: each node's colour after `rounds` rounds of Weisfeiler-Lehman.

        In a round, all nodes change at once. Two nodes get the same new colour exactly if they had the
        same colour, and their neighbours had the same colours, each equally often. Which integer names
        which colour is up to you. With rounds = 0, the nodes keep the colours that they came with.

        edge_index: (2, E) long, with every edge in both directions, in any order, without loops or
            repeats. Any node may be isolated, and E may be 0.
        colours: (n,) long, n >= 1: the colours at the start, any integers from 0 to 10,000.
        rounds: from 0 to 12.
        Barred: torch_geometric, and networkx's graphs.
        CPU time per call: 5 s, up to 3 rounds on 3,400 nodes with E = 11,000.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("refine", refine)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** The karate club has 34 members. Will refinement give each a colour of their own?
    """)
    return


@app.cell
def _():
    def refined(graph, rounds, start=None):
        """Your `refine`, with the colours renamed 0, 1, 2, ..."""
        start = torch.zeros(graph.num_nodes, dtype=torch.long) if start is None else start.clone()
        return by_first_appearance([int(each) for each in refine(graph.edge_index.clone(), start, rounds)])


    if ready("refine"):
        print("colours after 0 to 4 rounds:", [len(refined(graphs.karate(), k).unique()) for k in range(5)])
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    There are 11 colours after one round, and 27 from the second on. Some members cannot be told apart by the graph alone:
    14, 15, 18, 20 and 22 all know just 32 and 33.
    ///


    ## 2. The test, and what it misses

    To compare two graphs, refine both and count each colour in each. If the counts differ, the graphs are not isomorphic.

    > **Pitfall: two palettes.** Refined separately, colour 0 may mean "a leaf" in one graph and "a hub" in the other.
    > Put the graphs side by side, and refine them as one.

    **Predict, then run.** These two trees have the same degrees. In which round do their counts first differ? Move the slider.
    """)
    return


@app.cell
def _():
    trees = [
        graphs.from_edges("legs of 1, 1 and 3", 6, [(0, 1), (0, 2), (0, 3), (3, 4), (4, 5)]),
        graphs.from_edges("legs of 1, 2 and 2", 6, [(0, 1), (0, 2), (2, 3), (0, 4), (4, 5)]),
    ]
    if ready("refine"):
        sliders(lambda rounds: figures.coloured(trees, refined(graphs.batched("both", trees), rounds)), rounds=(range(4), 1))
    sliders_9, figure_9 = take_sliders()
    return


@app.cell(hide_code=True)
def _():
    figure_9(sliders_9)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** One of the next two graphs is connected, and the other is not. How many rounds does it take to notice?
    """)
    return


@app.cell
def _():
    rings = [cases.TWO_TRIANGLES, cases.SIX_CYCLE]
    if ready("refine"):
        figures.coloured(rings, refined(graphs.batched("both", rings), 10))
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The trees differ in round 2. The rings never do: every node has two neighbours of its own colour, in every round. Equal
    counts therefore prove nothing. No pair of graphs with fewer than six nodes fools the test.
    ///


    A GNN layer computes a node's new row from its own row and the multiset of its neighbours' rows: from its signature. So
    nodes that share a colour after $k$ rounds share a row after $k$ layers, whatever the weights. **Message passing tells
    apart at most what WL does**, when WL starts from the nodes' features.

    ### Written question (5 points)

    All nodes have the same features. Explain why no message-passing network, however deep and however trained, can say
    which of "two triangles" and "a six-cycle" holds a triangle. Then give a node feature that does not depend on how the
    nodes are numbered and lets a network tell them apart, and say why the degree will not do.
    """)
    return


@app.cell
def written_blind_to_triangles():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 3. What an aggregator forgets

    A network can also tell apart *less* than WL, if its aggregator gives two multisets one value. Write each colour as a
    one-hot vector, with red = (1, 0) and blue = (0, 1):

    | multiset | sum | mean | max |
    |---|---|---|---|
    | red, blue | (1, 1) | (1/2, 1/2) | (1, 1) |
    | red, red, blue, blue | (2, 2) | (1/2, 1/2) | (1, 1) |
    | red, red, red, blue | (3, 1) | (3/4, 1/4) | (1, 1) |

    The mean confuses the first two rows, and the max all three. No layer that follows can bring the difference back.

    ### Exercise `lookalike`


    /// details | Hint 1

    For each aggregator, say in words what its vector tells you about the multiset. What is left free?
    ///


    /// details | Hint 2

    Four reds and six blues have the mean (0.4, 0.6). Which smaller multiset has it too? Try six, ten and fifteen of three colours as well.
    ///
    """)
    return


@app.cell
def _():
    import math
    from collections import Counter


    def smallest_lookalike(colours: list[int], how: str) -> list[int]:
        """Returns the smallest multiset that the aggregator `how` cannot tell from `colours`.

        Each colour stands for its one-hot vector. The aggregator takes the "sum", the "mean" or the
        "max" of a multiset's vectors, entry by entry. Of all non-empty multisets that give the same
        vector as `colours` does, return the one with the fewest members. It may be `colours` itself.

        colours: a list of 1 to 3,000 integers from 0 to 100, in any order, with repeats.
        how: "sum", "mean" or "max".
        The result lists each member as often as it occurs, in any order. CPU time per call: 5 s.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("lookalike", smallest_lookalike)
    return


@app.cell
def _():
    if ready("lookalike"):
        for aggregator in ["sum", "mean", "max"]:
            print(f"{aggregator:>4}:", sorted(map(int, smallest_lookalike([0, 0, 0, 0, 1, 1], aggregator))))
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    > **Pitfall: a sum can forget too.** The numbers {1, 3} and {2, 2} have one sum. It keeps everything only if the rows
    > are suitable, as one-hot vectors are. Making suitable rows is a job for the layer before.

    ## 4. The GIN layer

    The **graph isomorphism network** (GIN) of Xu, Hu, Leskovec and Jegelka copies a round of WL, part by part:

    $$h_v = \mathrm{MLP}\Big((1 + \varepsilon)\, x_v + \sum_{u \in N(v)} x_u\Big)$$

    | In WL | In GIN |
    |---|---|
    | the multiset of the neighbours' colours | their sum |
    | the node's own colour, kept apart | the weight $1 + \varepsilon$ |
    | a new name for each signature | an MLP, which can learn to send different sums to suitable rows |

    Why $\varepsilon$? A red node beside a blue one gets $(1 + \varepsilon, 1)$, and a blue node beside a red one gets
    $(1, 1 + \varepsilon)$. At $\varepsilon = 0$ they are the same. The paper's MLP uses a ReLU. **Ours has a LeakyReLU with the
    negative slope 0.1**, so that no unit is ever without a gradient.

    ### Exercise `gin_layer`


    /// details | Hint 1

    Pick out one row per edge, the sender's, and add each to its receiver's total. `out[index] += rows` keeps only one
    of the rows that share an index. Look up `index_add`, or use PyG's `MessagePassing`.
    ///


    /// details | Hint 2

    A single number is learnable too, once it is a tensor inside `nn.Parameter`. The node's own row has its term already, so add no self-loops.
    ///
    """)
    return


@app.cell
def _():
    from torch import nn
    from torch.nn import functional as F


    class GINLayer(nn.Module):
        """A layer of the graph isomorphism network. Equals PyG's GINConv around the same MLP.

            z[i] = (1 + eps) * x[i] + (sum of x[j] over the edges j -> i)
            out  = LeakyReLU(z @ W1 + b1) @ W2 + b2

        The LeakyReLU has the negative slope 0.1. There is no dropout or normalisation.

        The learnable parameters are exactly these, under any names and in any order:
          eps     one number. It starts at any finite value; 0 is the custom.
          W1, W2  (d_in, hidden) and (hidden, d_out), or their transposes. They start at random values.
          b1, b2  (hidden,) and (d_out,). They start at any finite values.
        Gradients must reach x and every parameter.

        Barred: PyG's GINConv, GINEConv and DenseGINConv.
        """

        def __init__(self, d_in: int, hidden: int, d_out: int) -> None:
            super().__init__()
            # YOUR CODE HERE
            raise NotImplementedError()

        def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
            """Returns (n, d_out). One layer is used on many graphs.

            x: (n, d_in) float, n >= 1.
            edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without
                loops or repeats. An edge need not have its reverse. Any node, the last one too, may
                have no incoming edge, and E may be 0.
            CPU time per call: 5 s, on up to 3,400 nodes with E = 11,000.
            """
            # YOUR CODE HERE
            raise NotImplementedError()
    return


@app.cell
def _():
    check("gin_layer", GINLayer)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** We put both pairs from section 2 through two untrained layers, and add up each graph's rows. A fast
    sine after each layer scatters unequal rows far apart, as new names would. For which pair will the two sums differ?
    """)
    return


@app.cell
def _():
    if ready("gin_layer"):
        torch.manual_seed(0)
        lower, upper = GINLayer(1, 32, 16), GINLayer(16, 32, 8)

        def embed(graph):
            rows = lower(torch.ones(graph.num_nodes, 1), graph.edge_index).float().mul(10).sin()
            return upper(rows, graph.edge_index).detach().mul(10).sin().sum(dim=0)

        for one, other in [trees, rings]:
            print(f"{one.name} against {other.name}: distance {(embed(one) - embed(other)).norm():.3f}")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The trees come out apart, even with random weights. The rings get the same vector, up to rounding. GIN can reach
    WL's limit, and cannot pass it.
    ///


    ## 5. Many graphs as one

    MUTAG (Debnath and others, 1991) has 188 molecules with 3,371 atoms in all. An atom's feature is its element, one-hot. The task is to
    say which molecules cause mutations in a bacterium.
    """)
    return


@app.cell
def _():
    data = mutag()
    molecules = data.apart()  # a pair (x, edge_index) for each
    figures.molecules(0, 1, 3)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Images of one size can be stacked. Graphs differ in size, so we lay them side by side as one graph, in which no edge
    joins two of them. No message can cross, so the layers need no change. Each graph's node numbers move up by an
    **offset**, and a vector `batch` says which graph each node came from:

    | graph | nodes | its own edges | offset | its edges in the batch | its part of `batch` |
    |---|---|---|---|---|---|
    | 0 | 3 | 0→1 | 0 | 0→1 | 0, 0, 0 |
    | 1 | 2 | 1→0 | 3 | 4→3 | 1, 1 |
    | 2 | 2 | 0→1 | 5 | 5→6 | 2, 2 |

    > **Pitfall: edges do not know the size.** Graph 0 has three nodes, but its edges mention only two. With an offset of 2,
    > the code still runs, and messages leak from one graph into the next.

    ### Exercise `collate`


    /// details | Hint 1

    Keep a running count of the nodes so far. Is a graph shifted before or after its own nodes are counted?
    ///


    /// details | Hint 2

    Nodes are the rows of `x`, but edges are the columns of `edge_index`. `torch.cat` takes a `dim`.
    ///
    """)
    return


@app.cell
def _():
    def collate(
        graphs: list[tuple[torch.Tensor, torch.Tensor]],
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Returns (x, edge_index, batch): many graphs as one, with no edge between any two of them.

          x           (N, d): the first graph's rows, then the second's, and so on.
          edge_index  (2, E) integers: every edge once, from and to the same nodes as before, which are
                      now numbered by their rows in the new x. The columns may be in any order.
          batch       (N,) integers: for each node, the position of its graph in `graphs`, from 0.

        graphs: one or more pairs (x, edge_index). x is (n, d) float, with the same d >= 1 in all.
            edge_index is (2, e) long, and numbers that graph's own nodes from 0. An edge need not have
            its reverse, and any node may be isolated. A graph may have no edges, or no nodes at all
            (n = 0), and still keeps its position. At least one graph has a node.
        Gradients are not needed. Barred: torch_geometric and gnnkit.graphs.batched.
        CPU time per call: 5 s, on up to 200 graphs with N = 3,400 and E = 11,000.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("collate", collate)
    return


@app.cell
def _():
    if ready("collate"):
        figures.blocks(*collate(data.apart()[:4])[1:])
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 6. Pooling by graph

    A classifier needs one row per graph. **Pooling**, or readout, aggregates the rows of each graph's nodes. With the values
    (1, 2, 6, -4, -2), `batch` = (0, 0, 0, 2, 2) and three graphs:

    | graph | its values | sum | mean | max |
    |---|---|---|---|---|
    | 0 | 1, 2, 6 | 9 | 3 | 6 |
    | 1 | none | 0 | 0 | 0 |
    | 2 | -4, -2 | -6 | -3 | -2 |

    A graph can be empty, for instance after a filter has removed its nodes. It still needs its row, or all later graphs
    would meet the wrong labels.

    > **Pitfall: a maximum that starts from zero** is right on everything that has been through a ReLU, and wrong on graph 2.

    ### Exercise `pool`


    /// details | Hint 1

    This is aggregation again, with graphs as the receivers. A loop over the graphs is fast enough too.
    ///


    /// details | Hint 2

    Try your answer on the table. If you use `scatter_reduce`, read what it does with the values that the output starts with.
    ///
    """)
    return


@app.cell
def _():
    def pool(x: torch.Tensor, batch: torch.Tensor, num_graphs: int, how: str) -> torch.Tensor:
        """Returns (num_graphs, d): row g is the "sum", "mean" or "max" of the rows of graph g's nodes.

        Each column is pooled separately. A graph without nodes gets a row of zeros, for every `how`.

        x: (N, d) float, N >= 1 and d >= 1, with finite values of either sign.
        batch: (N,) long, each node's graph, from 0 to num_graphs - 1. It need not be sorted. Any
            graph, the first or the last too, may have no nodes.
        how: "sum", "mean" or "max".
        Gradients are not needed. Barred: torch_geometric.
        CPU time per call: 5 s, on up to 200 graphs with N = 3,400 and d = 8.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("pool", pool)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** We pool the atoms' one-hot rows, with no layer at all. How many different rows will the 188 molecules get?
    """)
    return


@app.cell
def _():
    if ready("pool"):
        pooled = {}
        for kind in ["sum", "mean", "max"]:
            result = pool(data.x, data.molecule.clone(), 188, kind)
            pooled[kind] = torch.stack([torch.as_tensor(row).float() for row in result])
            print(f"{kind:>4}: {len(pooled[kind].round(decimals=4).unique(dim=0))} different rows")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The sum counts each element, and gives 77 different rows. The mean keeps their proportions, and gives 71. The max only
    says which elements occur, and gives 6.
    ///


    ## 7. An honest accuracy

    With a tenth of MUTAG as the test set, one molecule moves the accuracy by five points. In **cross-validation** we cut
    the data into $k$ **folds**, and train $k$ models, each tested on the one fold that it did not see. We report three numbers:

    - the **mean** of the $k$ accuracies;
    - their **spread**, the standard deviation;
    - a **baseline**: the accuracy of always predicting the commonest class. Here 125 of the 188 molecules are mutagenic.

    Accuracies of 0.7, 0.8 and 0.9 have the mean 0.8 and the spread $\sqrt{(0.1^2 + 0^2 + 0.1^2) / 2} = 0.1$.

    > **Pitfall: the best epoch.** If you pick the epoch, or anything else, by its accuracy on the test folds, they are no
    > longer a test. Even the baseline must learn its class from the training set.

    ### Exercise `cross_validate`


    /// details | Hint 1

    `fold == 0` is a mask, and `fit_predict` takes positions. Collect one accuracy per fold for the model, and one for the baseline.
    ///


    /// details | Hint 2

    By default, torch's `std` divides by $k - 1$ and NumPy's by $k$.
    ///
    """)
    return


@app.cell
def _():
    from collections.abc import Callable



    def cross_validate(
        fit_predict: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
        y: torch.Tensor,
        fold: torch.Tensor,
    ) -> tuple[float, float, float]:
        """Returns (mean, spread, baseline), as shares from 0 to 1, not rounded.

        Each of the k folds is the test set once, with all other graphs as the training set.
          mean      the mean of the k test accuracies. Each fold counts equally, whatever its size.
          spread    their sample standard deviation, which divides by k - 1.
          baseline  the same mean for a model that always predicts the commonest class of its training
                    set. Of equally common classes, it predicts the smallest.

        fit_predict(train, test): takes two 1-D long tensors of positions in y, in any order. It trains
            a new model on the graphs `train`, and returns (len(test),) long: its classes for `test`.
        y: (G,) long, each graph's class, from 0 to at most 9. G is at most 3,000.
        fold: (G,) long, each graph's fold, from 0 to k - 1, in any order. k >= 2, and no fold is empty.
        CPU time per call: 5 s.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("cross_validate", cross_validate)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** Six models meet the same ten folds. Five are linear, on one row per molecule: its pooled atoms, its
    count of each WL colour, or just its number of atoms. The sixth is two of your GIN layers with a sum as the readout,
    trained for 60 epochs. Which will do best, and by how much will it beat counting the atoms?
    """)
    return


@app.cell
def _():
    if ready("refine", "gin_layer", "pool", "cross_validate"):
        colours = torch.nn.functional.one_hot(refined(data, 1, data.element)).float()
        counts = torch.stack([torch.as_tensor(row) for row in pool(colours, data.molecule.clone(), 188, "sum")])
        entrants = {f"atoms, {name}": models.linear(rows, data.y) for name, rows in pooled.items()}
        entrants["number of atoms"] = models.linear(data.molecule.bincount()[:, None], data.y)
        entrants["WL colours, 1 round"] = models.linear(counts, data.y)
        entrants["GIN"] = models.gin_on_mutag(GINLayer)  # leave this out if your layer loops over edges: it is slow then
        folds = models.stratified_folds(data.y, 10, seed=0)
        figures.accuracies({name: cross_validate(each, data.y.clone(), folds.clone()) for name, each in entrants.items()})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The baseline is 0.66. The mean and the max of the atoms, at 0.68, hardly beat it. Their sum reaches 0.85, and the WL
    colours 0.86. But the number of atoms alone reaches 0.83: a mutagenic molecule has 20 atoms on average, and the others 14.
    GIN's figure depends on how your layer starts; ours reached 0.77, with this short training and no tuning. The spreads,
    0.06 to 0.10, are larger than the gaps between the best three.
    ///


    ### Written question (5 points)

    A report says: "Our new GNN reaches 0.89 on MUTAG, where GIN has 0.86, so it captures structure that GIN cannot."
    Both figures are means over ten folds. Use your results to give two reasons for doubt. Then say why the sum of the
    atoms did so much better than their mean.
    """)
    return


@app.cell
def written_mutag_claim():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## Summary

    | Aggregator | Keeps, of one-hot rows | Confuses |
    |---|---|---|
    | max | which colours occur | {a, b} and {a, a, b} |
    | mean | their proportions | {a, b} and {a, a, b, b} |
    | sum | their counts | nothing |

    Message passing sees at most what colour refinement sees, and GIN can see that much. A batch is one graph in many pieces.
    On a small data set, an accuracy means little without its spread and a baseline.

    Before you hand in, save this notebook and run `pytest` in its folder.
    """)
    return


if __name__ == "__main__":
    app.run()

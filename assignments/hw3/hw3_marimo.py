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
    # Homework 3: semi-supervised training

    Labels are dear and links are cheap. In Cora, 140 of 2,708 papers come with their subject, but every paper has
    its words and its citations. **Semi-supervised** learning uses all of that: the whole graph goes through the
    model, and only the few known labels go into the loss. By the end of this homework you can

    - turn a graph with named nodes into tensors whose rows line up;
    - write a loss that sees few labels, on a model that sees every node;
    - train a GCN and an MLP, read their learning curves, and report an honest test accuracy;
    - write a GCN layer whose cost grows with the edges, not with the square of the nodes.

    Each exercise has an answer cell, whose docstring is the whole contract, and a check cell that runs
    the public tests. You can answer in the exercise's `.py` file instead. Run the cells in order.
    """)
    return


@app.cell
def _():
    from pathlib import Path

    import networkx as nx
    import numpy as np
    import torch
    from sklearn.linear_model import LogisticRegression
    from torch_geometric.data import Data

    from gnnkit import graphs
    from gnnkit.notebook import check, ready
    from hw3_support import figures
    from hw3_support.walks import walk_vectors
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 1. From attributes to labels

    A graph file has names and text. A model wants row numbers and class numbers. One rule connects them:
    **row $i$ of every tensor belongs to the $i$-th node of `graph.nodes`**, whatever that node is called.

    In Valdis Krebs's network of political books (`polbooks.gml`, published by Mark Newman), two books are linked if
    they were often bought together, and the attribute `value` is `l`, `c` or `n`. We number these left 0, right 1 and
    neutral 2. If you have that file, put it beside this notebook; for another GML file, change the first line below.
    Without one, the lesson uses Zachary's karate club, whose members each joined one side of a split.
    """)
    return


@app.cell
def _():
    gml_file, attribute, codes = Path("polbooks.gml"), "value", {"l": 0, "c": 1, "n": 2}

    if gml_file.exists():
        network = nx.read_gml(gml_file)
    else:
        network, attribute, codes = nx.karate_club_graph(), "club", {"Mr. Hi": 0, "Officer": 1}
    print(len(network), "nodes; the first three:", list(network.nodes(data=True))[:3])
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Exercise `labels`

    Real data has gaps. A node whose class is unknown keeps its row, and gets the label -1.


    /// details | Hint

    `graph.nodes[name]` is a plain dict of that node's attributes. Which method of a dict does not mind a missing key?
    ///
    """)
    return


@app.cell
def _():
    def encode_labels(graph: nx.Graph, attribute: str, codes: dict[str, int]) -> torch.Tensor:
        """Returns (n,) integers: each node's class number, in the order of `graph.nodes`.

        graph: its nodes are named by integers or strings, in any order.
        attribute: the name of the node attribute that holds the class, as a string.
        codes: the number of each class, such as {"l": 0, "c": 1, "n": 2}. Numbers are 0 or more; they
            may repeat or leave gaps, and a class may have no node.
        A node that lacks the attribute, or whose value is not exactly a key of `codes`, gets -1.
        A tensor, a NumPy array or a list will do, of integers, not floats. CPU time per call: 5 s.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("labels", encode_labels)
    return


@app.cell
def _():
    if ready("labels"):
        y = torch.as_tensor(encode_labels(network.copy(), attribute, dict(codes))).long()
        figures.labelled_graph(network, y, codes)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 2. Embeddings, in the right order

    Before GNNs, the recipe had two steps: give each node a vector from the graph alone, then fit an ordinary
    classifier on the labelled nodes' vectors. node2vec makes such vectors from random walks, treating a walk as a
    sentence and a node as a word. So it returns a *vocabulary*: the keys are text, and the most frequent come first.
    `walk_vectors` is a small relative with the same habits.
    """)
    return


@app.cell
def _():
    vectors = walk_vectors(network)
    print("the graph's first nodes:", list(network)[:5])
    print("the first keys:         ", list(vectors)[:5])
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Exercise `embeddings`

    Put the vectors in the graph's order. Then select the training nodes' rows and labels, with one and the same mask.


    /// details | Hint 1

    Loop over the graph, not over the dict. Sorting does not help: as text, `"10"` comes before `"2"`.
    ///


    /// details | Hint 2

    A boolean mask can index the first axis of a tensor of any shape.
    ///
    """)
    return


@app.cell
def _():
    def stack_embeddings(graph: nx.Graph, vectors: dict[str, np.ndarray]) -> torch.Tensor:
        """Returns (n, d): row i is the vector of the i-th node of `graph.nodes`, values unchanged.

        graph: its nodes are named by integers or strings, in any order.
        vectors: a (d,) float32 array under `str(node)` for every node, as node2vec gives them. The keys
            come in any order, and some may belong to no node of this graph. d is 1 or more.
        A tensor, a NumPy array or nested lists will do. CPU time per call: 5 s, on up to 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()


    def select_rows(
        X: torch.Tensor, y: torch.Tensor, mask: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns the pair (rows, labels), (k, d) and (k,), of the k nodes in `mask`, in node order.

        X: (n, d) float. y: (n,) long; it can be -1, but only outside the mask.
        mask: (n,) boolean, with k of 1 or more. Tensors, NumPy arrays or lists will do as results.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("embeddings", stack_embeddings, select_rows)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict.** We fit a logistic regression on every third node, once with your matrix and once with the vectors
    stacked in the dict's order. Will the second raise an error? How accurate will it be?
    """)
    return


@app.cell
def _():
    if ready("labels", "embeddings"):
        known = (torch.arange(len(y)) % 3 == 0) & (y >= 0)
        matrices = {
            "in the graph's order": np.asarray(stack_embeddings(network.copy(), dict(vectors))),
            "in the dict's order": np.array([*vectors.values()]),
        }
        for name, matrix in matrices.items():
            X = torch.tensor(matrix).float()
            classifier = LogisticRegression().fit(*select_rows(X.clone(), y.clone(), known.clone()))
            accuracy = classifier.score(*select_rows(X, y.clone(), ~known & (y >= 0)))
            print(f"{name}: accuracy {accuracy:.2f} on the other nodes")
        figures.embeddings(matrices, y)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    > **Pitfall: rows that do not line up** raise no error, since every shape is right. Both pictures hold the same
    > points, but on the right they wear other nodes' labels. When a model is near chance, check the order first.

    ## 3. A loss on few nodes

    A GNN joins the two steps: the labels shape the vectors. The model gives each node $v$ a row of **scores** $z_v$,
    one per class, and a softmax turns them into probabilities. The loss is the mean surprise at the true classes of
    the training nodes $T$:

    $$L = -\frac{1}{|T|} \sum_{v \in T} \log \frac{e^{z_{v,y_v}}}{\sum_c e^{z_{v,c}}}$$

    With images you would pass only the training examples through the model. Here that would cut them off from their
    neighbours. PyG keeps a whole graph in one `Data` object: `x`, `edge_index`, `y`, and any masks you add.

    ### Exercise `loss`


    /// details | Hint 1

    Does the mask belong before the model, or after it?
    ///


    /// details | Hint 2

    Read what `F.cross_entropy` expects. It has the softmax built in, and it does not accept a label of -1.
    ///
    """)
    return


@app.cell
def _():
    import torch.nn.functional as F
    from torch import nn


    def masked_loss(model: nn.Module, data: Data, mask: torch.Tensor) -> torch.Tensor:
        """Returns the mean cross-entropy (natural logarithm) of the nodes in `mask`.

        model: `model(data.x, data.edge_index)` gives (n, classes) raw scores, before any softmax. It
            must see the whole graph. Run it in the mode, training or evaluation, in which it comes.
            Scores can be in the hundreds, of either sign, and the loss must still be right.
        data: has x, (n, d); edge_index, (2, E); and y, (n,) long, which can be -1 outside the mask.
        mask: (n,) boolean, with at least one node. It need not be one of the masks in `data`, nor
            hold every class.
        The result is a tensor of one number. The caller will call `backward()` on it, and gradients
        must then reach the model's parameters. CPU time per call: 5 s, on up to 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("loss", masked_loss)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict.** We put a single member of the karate club in the mask, and take a ready-made network of two layers
    from PyG. Whose features affect the loss? The gradient with respect to `x` tells us.
    """)
    return


@app.cell
def _():
    from torch_geometric.nn.models import GraphSAGE

    sides = torch.zeros(34, dtype=torch.long)
    sides[[9, 14, 15, 18, 20, *range(22, 34)]] = 1  # those who left with the officer

    if ready("loss"):
        torch.manual_seed(0)
        features = torch.randn(34, 8, requires_grad=True)
        club = Data(x=features.clone(), edge_index=graphs.karate().edge_index.clone(), y=sides.clone())
        masked_loss(GraphSAGE(8, 16, 2, 2), club, torch.arange(34) == 24).backward()
        figures.influence(features.grad.abs().sum(dim=1), labelled=[24])
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Everyone within two hops. That is how nodes without a label take part in training.

    ## 4. Two models

    To learn what the graph is worth, we compare two models that differ in nothing else. $\hat A$ is the GCN's
    normalised adjacency matrix, with self-loops of weight 1:

    | | hidden layer $H$ | scores |
    |---|---|---|
    | MLP | $\mathrm{dropout}(\mathrm{ReLU}(X W_1 + b_1))$ | $H W_2 + b_2$ |
    | GCN | $\mathrm{dropout}(\mathrm{ReLU}(\hat A X W_1 + b_1))$ | $\hat A H W_2 + b_2$ |

    On Cora, with 16 hidden units, each has 23,063 parameters to fit to 140 labels, so both can learn those by heart.
    **Dropout** makes that harder: it silences random hidden units during training, and scales up the rest. For
    predictions it must be off. A module knows which is meant from its mode, set by `.train()` and `.eval()`.
    """)
    return


@app.cell
def _():
    noise = torch.nn.Dropout(0.5)
    torch.manual_seed(1)
    print("training:  ", noise.train()(torch.ones(8)))
    print("evaluation:", noise.eval()(torch.ones(8)))
    print("F.dropout: ", torch.nn.functional.dropout(torch.ones(8)))
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    > **Pitfall: `F.dropout` knows no mode.** It is a plain function, and drops entries unless you tell it not to.
    > `torch.no_grad()` does not turn it off either.

    ### Exercise `mlp`


    /// details | Hint

    Make whatever has parameters in `__init__`, as attributes. A module's mode is in `self.training`.
    ///
    """)
    return


@app.cell
def _():
    class MLP(nn.Module):
        """Two layers that ignore the graph: H = dropout(ReLU(X W1 + b1)), scores = H W2 + b2.

        H has `hidden` columns. Dropout acts on H alone, and only in training mode: on every call it
        zeroes each entry independently with probability `dropout` (0 to 0.9), and divides the others
        by 1 - dropout. The scores are raw: no softmax, no activation.
        There are exactly four learnable parameters, and gradients must reach them all. Name and
        initialise them as you like: the tests find them by their shapes, (in, out) or (out, in) for a
        weight and (out,) or (1, out) for a bias, and set their values.
        CPU time per call: 5 s, on up to 2,708 nodes.
        """

        def __init__(self, d_in: int, num_classes: int, hidden: int = 16, dropout: float = 0.5) -> None:
            super().__init__()
            # YOUR CODE HERE
            raise NotImplementedError()

        def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
            """x: (n, d_in). Returns (n, num_classes). edge_index is there to match a GCN's call."""
            # YOUR CODE HERE
            raise NotImplementedError()
    return


@app.cell
def _():
    check("mlp", MLP)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Exercise `gcn`

    PyG's `GCNConv` is one such layer, $\hat A X W + b$. It takes `edge_index`, and works out $\hat A$ itself.


    /// details | Hint

    Start from your MLP. `GCNConv` brings its own bias and its own self-loops.
    ///
    """)
    return


@app.cell
def _():
    from torch_geometric.nn import GCNConv


    class GCN(nn.Module):
        """Two GCN layers: H = dropout(ReLU(Â X W1 + b1)), scores = Â H W2 + b2.

        Â is D^-½ (A + I) D^-½, with the degrees of A + I. Use PyG's GCNConv, or layers of your own.
        H has `hidden` columns. Dropout acts on H alone, and only in training mode: on every call it
        zeroes each entry independently with probability `dropout` (0 to 0.9), and divides the others
        by 1 - dropout. The scores are raw: no softmax, no activation.
        There are exactly four learnable parameters, and gradients must reach them all. Name and
        initialise them as you like: the tests find them by their shapes, (in, out) or (out, in) for a
        weight and (out,) or (1, out) for a bias, and set their values.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
        """

        def __init__(self, d_in: int, num_classes: int, hidden: int = 16, dropout: float = 0.5) -> None:
            super().__init__()
            # YOUR CODE HERE
            raise NotImplementedError()

        def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
            """x: (n, d_in). Returns (n, num_classes). One model may be called on different graphs.

            edge_index: (2, E) long, every edge in both directions, in any order, without loops or
            repeats. Nodes may be isolated, and E may be 0.
            """
            # YOUR CODE HERE
            raise NotImplementedError()
    return


@app.cell
def _():
    check("gcn", GCN)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 5. The training loop

    The whole graph is one batch, so an **epoch** is one step of the optimiser. We use Adam with a learning rate of
    0.01 and a weight decay of 0.0005, for 200 epochs. Adam steps along a running average of the gradients, which keeps
    a share $\beta_1$ of its old value each time. In this course $\beta_1$ is **0.9**. Each set of nodes has one job:

    | Nodes | On Cora | Their labels decide |
    |---|---|---|
    | training | 140 | the gradients |
    | validation | 500 | which epoch's weights are kept |
    | test | 1,000 | nothing: they only give the number that you report |

    ### Exercise `training`

    The tests hand your loop a model and a loss of their own, and compare what it does, step by step. They also
    scramble the test labels, which must leave the model as it was.


    /// details | Hint 1

    `backward()` *adds* to the gradients that are already there. And after measuring, which mode is the model in?
    ///


    /// details | Hint 2

    `state_dict()` refers to the live weights, which the next step overwrites. See the module `copy`.
    ///
    """)
    return


@app.cell
def _():
    import copy
    from collections.abc import Callable
    from typing import Any



    def train(
        model: nn.Module,
        loss_fn: Callable[[nn.Module, Data, torch.Tensor], torch.Tensor],
        data: Data,
        epochs: int = 200,
        lr: float = 0.01,
        weight_decay: float = 5e-4,
    ) -> dict[str, Any]:
        """Trains `model` in place, from the weights that it has, for exactly `epochs` (1 or more).

        model: `model(data.x, data.edge_index)` gives (n, classes) scores, and predicts the class with
            the highest one. It has dropout, and may arrive in training or in evaluation mode.
        loss_fn: `loss_fn(model, data, mask)` runs the model and returns the loss to minimise, as
            `masked_loss` does. The tests pass other losses too.
        data: has x, edge_index, y, and the boolean train_mask, val_mask and test_mask, which are
            disjoint and not empty. Nodes in none of them may have the label -1.

        An epoch is one step on the loss of the training nodes, in training mode, and then a
        measurement of validation accuracy, in evaluation mode. The optimiser is torch.optim.Adam on
        all parameters, with this `lr` and `weight_decay`, with betas=(0.9, 0.999), and
        otherwise its defaults.
        The best epoch has the highest validation accuracy; among equals it is the earliest.
        Leave `model` with the weights that it had at the end of the best epoch, in either mode.

        Returns a dict. Accuracies are fractions from 0 to 1, and nothing is rounded.
            "losses": one number per epoch, the loss from which that epoch's step was taken
            "val_accuracies": one number per epoch
            "test_accuracy": one number, for the best epoch's weights in evaluation mode
        Test labels must affect nothing but that last number.
        CPU time per call: 5 s on small graphs, 30 s for 200 epochs on Cora.
        """

        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("training", train)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Two labels

    First a picture small enough to follow. The club's members have no features, so each gets a one-hot row. Only the two
    leaders, circled, are in the loss. Each member is drawn at their two scores, so the dashed line is the decision boundary.

    **Predict.** Will the other 32 members move at all?
    """)
    return


@app.cell
def _():
    if ready("loss", "gcn", "training"):
        leaders, even = torch.isin(torch.arange(34), torch.tensor([0, 33])), torch.arange(34) % 2 == 0
        club_2 = Data(x=torch.eye(34), edge_index=graphs.karate().edge_index, y=sides)
        club_2.train_mask, club_2.val_mask, club_2.test_mask = leaders, ~leaders & even, ~leaders & ~even
        film = []

        def filmed_loss(model, data, mask):
            if model.training:
                film.append(model.eval()(club_2.x.clone(), club_2.edge_index.clone()).detach())
                model.train()
            return masked_loss(model, data.clone(), mask.clone())

        torch.manual_seed(0)
        small = GCN(34, 2)
        small(club_2.x.clone(), club_2.edge_index.clone())  # lazy layers, if you used any, make their weights now
        train(small, filmed_loss, club_2.clone(), 61)
        figures.snapshots(film, sides, leaders, [0, 15, 60])
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    They follow their leaders, and most end on the right side. The slider shows the steps between.
    """)
    return


@app.cell
def _():
    if ready("loss", "gcn", "training"):
        figures.snapshot_slider(film, sides, leaders)
    sliders_35, figure_35 = take_sliders()
    return


@app.cell(hide_code=True)
def _():
    figure_35(sliders_35)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Cora

    The split here has the usual sizes, but is drawn by a seed of our own, so it is not that of the Planetoid benchmark.
    With `GCNConv` the next cell takes seconds. With a dense $\hat A$ it can take minutes; section 6 shows why.

    **Predict.** There are 7 subjects, and the largest holds 30% of the papers. What test accuracy will each model reach?
    Will the MLP even fit its training nodes?
    """)
    return


@app.cell
def _():
    cora = graphs.cora()
    papers = Data(x=cora.x, edge_index=cora.edge_index, y=cora.y)
    papers.train_mask, papers.val_mask, papers.test_mask = cora.train_mask, cora.val_mask, cora.test_mask


    def loss_on_a_copy(model, data, mask):
        """Lets your loss overwrite labels, if that is how it works."""
        return masked_loss(model, Data(**{**data.to_dict(), "y": data.y.clone()}), mask.clone())


    if ready("loss", "mlp", "gcn", "training"):
        torch.manual_seed(0)
        models, runs = {"MLP": MLP(1433, 7), "GCN": GCN(1433, 7)}, {}
        for name_2 in models:
            models[name_2](cora.x.clone(), cora.edge_index.clone())  # for lazy layers
            runs[name_2] = train(models[name_2], loss_on_a_copy, papers.clone())
            print(f"{name_2}: test accuracy {float(runs[name_2]['test_accuracy']):.3f}")
        figures.learning_curves(runs)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Both bring the training loss far down, which says little about other nodes. There the GCN is right about four times in
    five, and the MLP little more than half the time. Nearly all of the gain comes in the first 25 epochs.
    Another seed moves these figures by a few points, so do not read much into a difference of that size.

    Now the **embeddings**. t-SNE lays out the 1,000 test papers so that similar rows lie close together. The colours are the
    true subjects, which neither model has seen for these papers. Look for the picture in which the subjects come apart.
    """)
    return


@app.cell
def _():
    if ready("loss", "mlp", "gcn", "training"):
        views = {"words": cora.x}
        for name_3, model in models.items():
            views[f"{name_3}'s scores"] = model.eval()(cora.x.clone(), cora.edge_index.clone())
        figures.embeddings({name_3: rows[cora.test_mask] for name_3, rows in views.items()}, cora.y[cora.test_mask], tsne=True)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Written question (5 points)

    Both models fit the 140 training papers, with as many parameters. Why does the GCN do so much better on the others? Describe a graph
    on which you would expect no gain.
    """)
    return


@app.cell
def written_why_the_gap():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Written question (5 points)

    A classmate measures test accuracy after each of the 200 epochs and reports the highest, arguing that no gradient ever came
    from a test label. What is wrong with the number? How could you detect this without reading their code?
    """)
    return


@app.cell
def written_peeking():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 6. The layer again, along the edges

    Homework 1 multiplied by a dense $\hat A$, nearly all of which is zeros.
    """)
    return


@app.cell
def _():
    for name_4, nodes, edges in [("Cora", 2708, 5278), ("a social network", 10**6, 10**7)]:
        dense, listed = 4 * nodes**2, 2 * 2 * 8 * edges
        print(f"{name_4}: {dense / 1e6:,.1f} MB as a matrix, {listed / 1e6:,.1f} MB as edge_index")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Written for one node $i$, the layer is a sum over its neighbours and itself, where $\tilde d$ counts the self-loop:

    $$h_i = b + \sum_{j \in N(i) \cup \{i\}} \frac{x_j W}{\sqrt{\tilde d_i \, \tilde d_j}}$$

    PyG's `MessagePassing` runs such sums. `propagate(edge_index, ...)` calls your `message` once, with one row per
    edge, and aggregates the results at each edge's receiver, `edge_index[1]`. It fills `message`'s arguments by name: if you pass
    `age=`, then `age_j` holds the senders' rows and `age_i` the receivers', while a name without a suffix arrives as you passed it.
    Here is a layer for another job: how much older is my oldest friend?
    """)
    return


@app.cell
def _():
    from torch_geometric.nn import MessagePassing


    class AgeGap(MessagePassing):
        def forward(self, age, edge_index):
            return self.propagate(edge_index, age=age)

        def message(self, age_i, age_j):
            return age_j - age_i


    friends = graphs.from_edges("three in a row", 3, [(0, 1), (1, 2)])
    AgeGap(aggr="max")(torch.tensor([[20.0], [35.0], [31.0]]), friends.edge_index)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Exercise `sparse_layer`


    /// details | Hint 1

    The fraction's denominator is one number per edge. Work it out in `forward`, and hand it to `propagate`.
    ///


    /// details | Hint 2

    Look at the two helpers that the answer cell imports. Which has to come first? Both guess the number of nodes unless you
    give it, and guess wrong when the last node is isolated.
    ///
    """)
    return


@app.cell
def _():
    from torch_geometric.utils import add_self_loops, degree


    class SparseGCNLayer(MessagePassing):
        """Â X W + b, along the edges: equal to PyG's GCNConv under the same weights.

        Â is D^-½ (A + I) D^-½, with the degrees of A + I. The bias is added last; no activation.
        Pass the messages with `self.propagate`, and never build a dense (n, n) matrix.
        There are exactly two learnable parameters. Name and initialise them as you like: the tests
        find them by their shapes, (d_in, d_out) or (d_out, d_in), and (d_out,) or (1, d_out), and set
        their values. Gradients must reach both of them, and x.
        PyG's GCNConv, DenseGCNConv and gcn_norm are barred, and so are layers that call them, such as
        SGConv. The rest of PyG is yours to use.
        CPU time per call: 5 s on small graphs, 15 s on 500 to 20,000 nodes.
        """

        def __init__(self, d_in: int, d_out: int) -> None:
            super().__init__(aggr="sum")
            # YOUR CODE HERE
            raise NotImplementedError()

        def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
            """x: (n, d_in). Returns (n, d_out). One layer may be called on different graphs.

            edge_index: (2, E) long, every edge in both directions, in any order, without loops or
            repeats. Nodes may be isolated, and E may be 0.
            """
            # YOUR CODE HERE
            raise NotImplementedError()

        def message(self, x_j: torch.Tensor, share: torch.Tensor) -> torch.Tensor:
            """What each edge carries. x_j: (edges, width), the senders' rows. share: (edges,).

            Only `propagate` calls this, so you may change its arguments.
            """
            # YOUR CODE HERE
            raise NotImplementedError()
    return


@app.cell
def _():
    check("sparse_layer", SparseGCNLayer)
    return


@app.cell
def _():
    if ready("sparse_layer"):
        n = 200_000
        ring = graphs.from_edges("a ring", n, [(node, (node + 1) % n) for node in range(n)])
        result = SparseGCNLayer(8, 4)(torch.randn(n, 8), ring.edge_index)
        print(f"{tuple(result.shape)}, where a dense matrix would have taken {4 * n**2 / 1e9:.0f} GB")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## Summary

    - Row $i$ is the $i$-th node, in every tensor. One mask selects both rows and labels.
    - The model sees the whole graph. The loss sees only the training labels.
    - Dropout is on for steps and off for measurements, and gradients are cleared for each step.
    - Validation chooses the epoch. Test labels choose nothing.
    - Train an MLP too: the gap to it is what the graph is worth. Homework 4 asks when there is a gap.

    Before you hand in, save this notebook and run `pytest` in its folder.
    """)
    return


if __name__ == "__main__":
    app.run()

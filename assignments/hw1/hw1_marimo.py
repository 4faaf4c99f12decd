import marimo

app = marimo.App()


@app.cell(hide_code=True)
def _():
    import marimo as mo
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    # Homework 1: message passing and masks

    A graph neural network is one idea, repeated: **every node gathers what its neighbours know, and
    combines it with what it knows itself.** By the end of this homework you can

    - compute such a layer by hand, and write it as a matrix product;
    - choose an aggregator to suit a job: a mean for a random walk, a maximum for a search;
    - build the layer of Kipf and Welling's graph convolutional network (GCN) from scratch;
    - choose which labels a model may see, without leaking the rest.

    Each exercise has an answer cell, whose docstring is the whole contract, and a check cell that runs
    the public tests. You can answer in the exercise's `.py` file instead. Run the cells in order.
    """)
    return


@app.cell
def _():
    import torch

    from gnnkit import graphs
    from gnnkit.notebook import check, ready
    from hw1_support import figures
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 1. One layer, by hand

    Here is a graph of four nodes, each of which holds one number.
    """)
    return


@app.cell
def _():
    links = [[1, 2], [1, 3], [2, 3], [3, 4]]
    four = graphs.from_edges("four nodes", 4, [(u - 1, v - 1) for u, v in links])
    x = torch.tensor([1, 2, 3, 4]).float()[:, None]
    figures.four_nodes(four, {"x": x})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    A **mean layer** gives each node $v$ a new value, from its neighbours $N(v)$ and from itself:

    $$h_v = W \cdot \frac{1}{|N(v)|} \sum_{u \in N(v)} x_u \;+\; B \cdot x_v$$

    $W$ and $B$ are what a network learns. All nodes share them, which is why one layer fits graphs of any
    size. With $W = B = 1$:

    | node | its neighbours hold | their mean | own value | new value |
    |---|---|---|---|---|
    | 1 | 2, 3 | 5 / 2 | 1 | 3.5 |
    | 2 | 1, 3 | 4 / 2 | 2 | 4 |
    | 4 | 3 | 3 / 1 | 4 | 7 |

    Node 3 works the same way, and comes to 5.33. Every row uses the *old* values: the nodes update at once.

    ### Exercise `by_hand`

    What is node 3 after one layer with $W = 2$ and $B = 0$? The check can only tell you whether your answer
    has the right form, since the value is the answer.


    /// details | Hint

    List the edges that touch node 3. Is a node its own neighbour? What does $B = 0$ do to the second term?
    ///
    """)
    return


@app.cell
def _():
    """One mean layer, by hand.

    The graph has edges 1-2, 1-3, 2-3, 3-4,
    and nodes 1 to 4 hold x = (1, 2, 3, 4).
    Set ex1_h3 to the value of node 3 after one mean layer with W = 2 and B = 0: a number,
    right to within 0.01.
    """

    ex1_h3 = None
    # YOUR CODE HERE
    return


@app.cell
def _():
    check("by_hand", ex1_h3)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 2. The same layer, as matrices

    The **adjacency matrix** $A$ has $A_{vu} = 1$ where $u$ and $v$ are linked. Stack the nodes' values as the
    rows of $H$. Row $v$ of the product $AH$ is then $\sum_u A_{vu} H_u$: the sum over $v$'s neighbours. One
    product passes every message in the graph. (Code counts from 0, so node 1 is row 0.)
    """)
    return


@app.cell
def _():
    print(four.A)
    figures.four_nodes(four, {"x": x, "A @ x: the neighbours' sum": four.A @ x})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    To turn sums into means, divide row $v$ by the **degree** of $v$, its number of neighbours. With the
    degrees on the diagonal of $D$, the whole layer is

    $$H' = W\,D^{-1} A H + B\,H$$
    """)
    return


@app.cell
def _():
    degree = four.A.sum(dim=1)
    print("degrees:", degree, "of shape", tuple(degree.shape))
    print("x has shape", tuple(x.shape), "but x / degree has shape", tuple((x / degree).shape))
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    > **Pitfall: broadcasting.** A vector of shape `(n,)` lines up with the *columns* of a matrix. Dividing by
    > it often runs without an error, and gives nonsense, as above. To act on rows it needs the shape `(n, 1)`.

    ### Exercise `mean_layer`

    Write the layer for any graph and any number of features.


    /// details | Hint 1

    `@` is the matrix product. `*` multiplies entry by entry.
    ///


    /// details | Hint 2

    You need not build $D$: multiplying by $D^{-1}$ from the left divides each row by a number. Look up
    `keepdim` in `torch.sum`.
    ///
    """)
    return


@app.cell
def _():
    def mean_layer(A: torch.Tensor, H: torch.Tensor, W: float = 1.0, B: float = 1.0) -> torch.Tensor:
        """Each node gets W times the mean of its neighbours' rows, plus B times its own row.

        A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Every node has a neighbour.
        H: (n, d) floats, one row per node. W, B: numbers.
        Returns (n, d): W D⁻¹AH + BH, where D is the diagonal matrix of degrees.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("mean_layer", mean_layer)
    return


@app.cell
def _():
    if ready("mean_layer"):
        figures.four_nodes(four, {"x": x, "one layer, W = B = 1": mean_layer(four.A, x)})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 3. A lazy random walk

    Put a walker on node $v$, and let it step to a neighbour at random. The value that it expects to find there
    is row $v$ of $D^{-1}AH$: a mean layer is one step of a random walk. A **lazy** walker first tosses a coin,
    and stays where it is with probability 0.5:

    $$H' = 0.5\, H + 0.5\, D^{-1} A H$$

    The first term is a **skip connection**: it lets a node's own value bypass the aggregation.

    ### Exercise `lazy_layer`


    /// details | Hint

    If every node holds 1, every node should still hold 1 afterwards. Try that on your answer.
    ///
    """)
    return


@app.cell
def _():
    def lazy_layer(A: torch.Tensor, H: torch.Tensor) -> torch.Tensor:
        """One step of a lazy random walk, whose walker stays where it is with probability 0.5.

        A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Every node has a neighbour.
        H: (n, d) floats, one row per node.
        Returns (n, d): 0.5 H + 0.5 D⁻¹AH, where D is the diagonal matrix of degrees.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("lazy_layer", lazy_layer)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** Zachary's karate club has 34 members, linked where they met outside the club. We give
    them random values and apply 60 layers. What becomes of the differences between nodes? Does the lazy
    walk end up somewhere else than the plain one, or only take longer?
    """)
    return


@app.cell
def _():
    club = graphs.karate()
    if ready("mean_layer", "lazy_layer"):
        plain = lazy = club.features(1)
        spread = {"plain walk": [], "lazy walk": []}
        for _ in range(60):
            spread["plain walk"].append(float(plain.std()))
            spread["lazy walk"].append(float(lazy.std()))
            plain = torch.as_tensor(mean_layer(club.A, plain, 1.0, 0.0)).float()
            lazy = torch.as_tensor(lazy_layer(club.A, lazy)).float()
        figures.spreads(spread)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    Both walks forget where they started, so all nodes tend to one value. This is **over-smoothing**, and it is
    why most GNNs have two or three layers, not sixty. A pattern that the plain walk shrinks by a factor $\lambda$
    per layer shrinks by only $0.5 + 0.5 \lambda$ under the lazy one. For the slowest pattern that takes about
    2 times as many layers: the skip slows over-smoothing, but does not stop it.
    ///


    ## 4. Breadth-first search is message passing

    Mark some source nodes with 1, and all others with 0. Breadth-first search (BFS) repeats one rule: *a node
    is reached if it was reached already, or if any of its neighbours was.* On zeros and ones, "any" is a maximum:

    $$h'_v = \max\Big(h_v,\; \max_{u \in N(v)} h_u\Big)$$

    That is a GNN layer with max as its aggregator. A network of this form has only the identity left to learn,
    whereas one built on sums or means must also learn to undo the effect of degree, and may fail on graphs
    denser than those it was trained on. When a network's layers mirror an algorithm's steps, it learns that
    algorithm from fewer examples. This is called **algorithmic alignment**.

    ### Exercise `bfs_layer`


    /// details | Hint 1

    What does `A @ h` count? From that count, how can you tell whether any neighbour is reached?
    ///


    /// details | Hint 2

    A source without neighbours must stay reached. If you write a loop, read from the old `h` and write to a copy.
    ///
    """)
    return


@app.cell
def _():
    def bfs_layer(A: torch.Tensor, h: torch.Tensor) -> torch.Tensor:
        """One step of breadth-first search: after k calls, the nodes within k hops of a source are 1.

        A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Nodes may be isolated.
        h: (n, 1) floats: 1 for the nodes reached so far, of which there may be several, else 0.
        Returns (n, 1): 1 for the nodes reached after one more hop, else 0. Booleans are fine too.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("bfs_layer", bfs_layer)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** Node 16 is on the rim of the club. How many calls until all 34 members are reached?
    """)
    return


@app.cell
def _():
    if ready("bfs_layer"):
        steps = [(torch.arange(34) == 16).float()[:, None]]
        while len(steps) < 6:
            steps.append(torch.as_tensor(bfs_layer(club.A, steps[-1].clone())).float())
        figures.frontier(steps[:3])
        figures.frontier(steps, first=3)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    After $k$ layers a node has heard from nodes up to $k$ hops away, and from no others.

    ### Written question (5 points)

    Suppose `bfs_layer` took the *mean* over a node and its neighbours, and called a node reached if that mean is
    at least 0.1. Describe a graph on which this works, and one on which it fails. Why does max have no such problem?
    """)
    return


@app.cell
def written_why_max():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 5. The GCN layer

    The GCN makes two changes to the mean layer.

    1. It drops $B$, and makes each node its own neighbour: $\tilde A = A + I$, with degrees $\tilde D$.
    2. It divides a message by the square root of the degree at *both* ends, so that a hub, which talks to everyone,
       counts for less with each:

    $$\hat A = \tilde D^{-1/2}\, \tilde A\, \tilde D^{-1/2}, \qquad \hat A_{vu} = \frac{\tilde A_{vu}}{\sqrt{\tilde d_v\, \tilde d_u}}$$

    Real graphs come as an `edge_index`, with one column per edge and direction, since nearly all of $A$ is zero:
    """)
    return


@app.cell
def _():
    four.edge_index
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Exercise `gcn_norm`


    /// details | Hint 1

    Go in steps: the matrix $\tilde A$, then its degrees, then the scaling. `M[rows, columns] = 1` sets many entries at once.
    ///


    /// details | Hint 2

    Two linked nodes should give a matrix of halves, and an isolated node a 1 on the diagonal.
    ///
    """)
    return


@app.cell
def _():
    def gcn_norm_dense(edge_index: torch.Tensor, num_nodes: int) -> torch.Tensor:
        """The GCN's matrix Â = D̃^-½ Ã D̃^-½.

        Ã = A + I, and D̃ holds its degrees: the sums of its rows.
        edge_index: (2, E) long, one column per edge and direction, in any order, with no loops
            and no repeats. Nodes may be isolated, and E may be 0.
        Returns (num_nodes, num_nodes) floats.
        Write it from scratch: torch_geometric and networkx's graphs are barred.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("gcn_norm", gcn_norm_dense)
    return


@app.cell
def _():
    if ready("gcn_norm"):
        A_hat = torch.as_tensor(gcn_norm_dense(club.edge_index, 34)).to_dense().float()
        figures.matrices({"A": club.A, "Â: the hubs, 0 and 33, are pale": A_hat})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    $\hat A$ mixes the nodes. A learnable matrix $W$ of shape $(d_{in}, d_{out})$ mixes the features, and a bias comes last:

    $$H' = \hat A\, X\, W + b$$

    ### Exercise `gcn_layer`


    /// details | Hint 1

    A tensor is learnable once it is wrapped in `nn.Parameter` and stored on `self`. Start the weight at small random values.
    ///


    /// details | Hint 2

    `nn.Linear` adds its bias at once. The rows of $\hat A$ do not add up to 1, so what happens to a bias that is added before $\hat A$?
    ///
    """)
    return


@app.cell
def _():
    from torch import nn


    class GCNLayer(nn.Module):
        """Â X W + b: one learnable weight, one learnable bias that is added last, no activation.

        Name and initialise the two parameters as you like: the tests find them by their shapes,
        (d_in, d_out) or (d_out, d_in), and (d_out,) or (1, d_out), and set their values.
        Gradients must reach both of them, and x.
        Write it from scratch: torch_geometric is barred.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
        """

        def __init__(self, d_in: int, d_out: int) -> None:
            super().__init__()
            # YOUR CODE HERE
            raise NotImplementedError()

        def forward(self, x: torch.Tensor, A_hat: torch.Tensor) -> torch.Tensor:
            """x: (n, d_in). A_hat: (n, n), dense, symmetric, already normalised. Returns (n, d_out)."""
            # YOUR CODE HERE
            raise NotImplementedError()
    return


@app.cell
def _():
    check("gcn_layer", GCNLayer)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** The club later split in two. We pass one-hot features through three of your layers, with
    random weights and *no training*. Will the two factions be mixed up or apart?
    """)
    return


@app.cell
def _():
    if ready("gcn_norm", "gcn_layer"):
        import networkx as nx

        A_hat_2 = torch.as_tensor(gcn_norm_dense(club.edge_index, 34)).to_dense().float()
        torch.manual_seed(3)
        out = torch.eye(34)
        for layer in [GCNLayer(34, 8), GCNLayer(8, 8), GCNLayer(8, 2)]:
            out = torch.tanh(layer(out, A_hat_2)).float()
        figures.embedding(out.detach(), [side for _, side in nx.karate_club_graph().nodes(data="club")])
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    For most seeds they are largely apart. Members of one faction share neighbours, so they average much the same
    random vectors. The graph does part of the work before any learning starts.
    ///


    ## 6. Masks

    In **semi-supervised** node classification the model sees the whole graph, but the labels of only a few nodes.
    We cannot cut the others out, as we would rows of a table: they carry messages. So we keep all nodes, and pick
    rows with a **mask**, one boolean per node.
    """)
    return


@app.cell
def _():
    values = torch.tensor([10, 20, 30, 40])
    print("a mask:     ", values[torch.tensor([True, False, False, True])])
    print("0s and 1s:  ", values[torch.tensor([1, 0, 0, 1])])
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    > **Pitfall: a mask of integers** is read as a list of positions. The code runs, and trains on nodes 0 and 1.

    ### Exercise `masks`


    /// details | Hint 1

    A coin for each node gives the right count only on average. Shuffle all nodes, and take as many as you need.
    ///


    /// details | Hint 2

    `torch.Generator().manual_seed(seed)` makes a generator of your own, which most of torch's random functions accept.
    ///
    """)
    return


@app.cell
def _():
    def build_masks(
        num_nodes: int,
        labelled_fraction: float = 0.2,
        seed: int = 52,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Chooses the nodes whose labels a model may see.

        Returns (labelled, unlabelled): boolean masks of shape (num_nodes,), each the other's opposite.
        Exactly int(labelled_fraction * num_nodes) nodes are labelled, drawn uniformly at random.
        The draw depends on the arguments alone: the same seed gives the same masks, and another
        seed others. Any random generator will do. Keep the defaults, 0.2 and 52.
        CPU time per call: 5 s, on up to 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("masks", build_masks)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    An experiment needs three masks: **train** to fit the weights, **val** to choose when to stop, and **test**, which
    is looked at once. On Cora, a graph of 2,708 papers in 7 subjects, the custom is 20 training nodes per class, 500
    for validation and 1,000 for testing. Real data also has nodes without a label, marked -1.

    ### Exercise `splits`


    /// details | Hint 1

    Draw the training nodes class by class. Then pool the labelled nodes that are left, and shuffle the pool.
    ///


    /// details | Hint 2

    `y.unique()` includes -1. `mask.nonzero()` turns a mask into positions.
    ///
    """)
    return


@app.cell
def _():
    def split_masks(
        y: torch.Tensor, train_per_class: int, num_val: int, num_test: int, seed: int
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Splits the labelled nodes for training, validation and testing.

        y: (n,) long: a class from 0 to C - 1, or -1 for a node without a label.
        Returns (train, val, test): boolean masks of shape (n,) that share no node, and hold none
        whose label is -1. train has exactly train_per_class nodes of each class; val and test have
        exactly num_val and num_test of the others. There are always enough nodes.
        All three are drawn at random: the same seed gives the same masks, and another seed others.
        Any random generator will do. CPU time per call: 5 s, on up to 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("splits", split_masks)
    return


@app.cell
def _():
    if ready("splits"):
        cora = graphs.cora()
        print("all of Cora, per class:", cora.y.bincount().tolist())
        for name, mask in zip(["train", "val", "test"], split_masks(cora.y.clone(), 20, 500, 1000, 0)):
            print(f"{name:>11}, per class:", cora.y[torch.as_tensor(mask)].bincount().tolist())
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Written question (5 points)

    During training, messages flow from test nodes to training nodes. Why is that not cheating? Name one thing that would be.
    """)
    return


@app.cell
def written_test_leak():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## Summary

    | Layer | Aggregator | Own value | Good for |
    |---|---|---|---|
    | mean | $D^{-1}AH$ | weight $B$ | what is typical nearby |
    | lazy walk | $D^{-1}AH$, times 0.5 | times 0.5 | smoothing more slowly |
    | BFS | maximum | kept | whether anything nearby is marked |
    | GCN | $\hat A X W$ | a self-loop | learning, with hubs damped |

    One layer reaches one hop, many layers blur, and masks decide which labels the loss may see.

    Before you hand in, save this notebook and run `pytest` in its folder.
    """)
    return


if __name__ == "__main__":
    app.run()

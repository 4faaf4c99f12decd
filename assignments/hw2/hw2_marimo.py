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
    # Homework 2: what a GNN sees

    Homework 1 built single layers. Here we stack them, and ask what the result can and cannot tell about a graph.
    By the end you can

    - unroll a GNN into the **computation tree** of one node, and say which nodes it hears from;
    - write a GNN of any depth, and a **readout** that turns it into one vector per graph;
    - test whether a model depends on how the nodes happen to be numbered;
    - treat an image as a graph, and say what a convolution knows that a GNN does not;
    - recognise the two ways in which depth goes wrong: values that blur, and values that explode.

    Each exercise has an answer cell, whose docstring is the whole contract, and a check cell that runs
    the public tests. You can answer in the exercise's `.py` file instead. Run the cells in order.
    """)
    return


@app.cell
def _():
    import torch

    from gnnkit import graphs
    from gnnkit.notebook import check, ready
    from gnnkit.sliders import sliders
    from hw2_support import data, figures, inputs, models
    from hw2_support.data import as_tensor
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 1. Computation trees

    To compute node 0 after two layers, we need its neighbours after one layer. For each of those we need *their*
    neighbours' inputs. Drawn from the top down, these demands form a tree. Messages flow up it, one level per layer.

    A node of the tree is best named by the **walk** that leads to it from the root. Here are all eight, for a small graph:
    """)
    return


@app.cell
def _():
    figures.tree(inputs.FOUR_NODES, [(0,), (0, 1), (0, 2), (0, 1, 0), (0, 1, 2), (0, 2, 0), (0, 2, 1), (0, 2, 3)])
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Node 0 is in its own tree three times (orange). It is a neighbour of its neighbours, so its input comes back to it.
    A node also keeps its own previous value, through $B$; we draw only the messages that cross an edge.

    > **Pitfall: this is not a search tree.** Breadth-first search skips the nodes that it has seen. A GNN keeps no
    > such list: every neighbour sends a message in every layer.

    ### Exercise `computation_tree`


    /// details | Hint 1

    If you had all the walks of one level, how would you get those of the next?
    ///


    /// details | Hint 2

    A node's neighbours are the positions of the ones in its row of `A`. Take care with `squeeze()` when there is only one.
    ///
    """)
    return


@app.cell
def _():
    def computation_tree(A: torch.Tensor, root: int, depth: int) -> list[tuple[int, ...]]:
        """The nodes of root's computation tree, each named by the walk that leads to it from the root.

        The tree's root is the walk (root,). A walk of fewer than `depth` steps has one child for
        every neighbour of its last node, even one that it has visited. No node is its own neighbour.
        A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Nodes may be isolated, the root too.
        depth: from 0 to 5. No tree has more than 2,000 nodes.
        Returns a list of all walks of 0 to `depth` steps, each once, in any order. A walk is a tuple
        or list of node numbers, root first. On the path 0-1-2, with root 0 and depth 2:
        [(0,), (0, 1), (0, 1, 0), (0, 1, 2)].
        Write it from scratch: torch_geometric and networkx are barred.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("computation_tree", computation_tree)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** In the karate club, node 11 has a single neighbour: node 0, which has 16. How many nodes has
    node 11's tree at depth 1, and at depth 2? At depth 3, can it have more than the club's 34?
    """)
    return


@app.cell
def _():
    club = graphs.karate()
    if ready("computation_tree"):
        for root, depth in [(11, 1), (11, 2), (11, 3), (0, 3)]:
            ends = [int(walk[-1]) for walk in computation_tree(club.A.clone(), root, depth)]
            print(f"root {root:2}, depth {depth}: {len(ends):3} tree nodes, {len(set(ends)):2} distinct")
        figures.tree(club, computation_tree(club.A.clone(), 11, 3))
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The tree grows from 2 to 18 to 87 nodes, but these are copies of only 26 members: the root's **receptive field**. The
    hub hears from all 34 at depth 3, through 688 tree nodes. Trees grow exponentially, yet a GNN stays cheap, because it
    never builds them: all copies of a node on one level have the same value, which a layer computes once.
    ///
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Now move the sliders. Which roots still miss part of the club at depth 3? Compare the trees of nodes 14 and 15.
    (Sliders need a running notebook.)
    """)
    return


@app.cell
def _():
    if ready("computation_tree"):
        sliders(
            lambda root, depth: figures.tree(club, computation_tree(club.A.clone(), root, depth)),
            root=(range(34), 11),
            depth=(range(4), 2),
        )
    sliders_12, figure_12 = take_sliders()
    return


@app.cell(hide_code=True)
def _():
    figure_12(sliders_12)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 2. A GNN of $K$ layers

    In homework 1, $W$ and $B$ were numbers. Now they are matrices, each layer has its own pair, and an activation follows:
    the ReLU, $f(z) = \max(z, 0)$.
    With $h_v$ as a row vector:

    $$h_v^{(k)} = f\Big(\operatorname{mean}_{u \in N(v)}\big(h_u^{(k-1)}\big)\, W_k \;+\; h_v^{(k-1)} B_k\Big)$$

    Without $f$, the whole stack would be one linear map. An isolated node has nothing to average, and we define
    its mean as zero. Left as 0 / 0, its NaN would reach *every* node in the next dense product, since 0 · NaN is NaN.

    ### Exercise `mean_gnn`


    /// details | Hint 1

    Write down the shape of each product. Nodes are rows, so the graph acts from the left and the weights from the right.
    ///


    /// details | Hint 2

    An isolated node's sum is already zero. Which divisor would keep it so, and change no other node's?
    ///
    """)
    return


@app.cell
def _():
    def mean_gnn(
        A: torch.Tensor, H: torch.Tensor, layers: list[tuple[torch.Tensor, torch.Tensor]]
    ) -> torch.Tensor:
        """Applies the layers in order. Each turns H into f(M W + H B), the last one too.

        f is ReLU.
        Row v of M is the mean of the current rows of v's neighbours, of which v is not one.
        For an isolated node that mean is zero.
        A: (n, n) floats, 0 or 1, symmetric, zero diagonal. Nodes may be isolated.
        H: (n, d) floats, one row per node.
        layers: one to four pairs (W, B) of float matrices, both (d_in, d_out). A layer's d_in is the
            width of what it receives; its d_out may differ.
        Returns (n, d_out of the last layer).
        Write it from scratch: torch_geometric and networkx are barred.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes (two layers).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("mean_gnn", mean_gnn)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** We change the features of node 11 alone. How many nodes' outputs move, with 1, 2 and 3 layers?
    Section 1 has the answer.
    """)
    return


@app.cell
def _():
    X = club.features(4)
    if ready("mean_gnn"):

        def gnn(A, H, depth=2):
            """Your GNN, with fixed random weights. It gets copies, which it is free to change."""
            A, H = as_tensor(A).clone(), as_tensor(H).clone()
            return as_tensor(mean_gnn(A, H, inputs.random_layers(H.shape[1], *[16] * depth)))

        nudged = X.clone()
        nudged[11] += 10
        moved = {k: (gnn(club.A, nudged, k) - gnn(club.A, X, k)).norm(dim=1) > 1e-4 for k in (1, 2, 3)}
        figures.highlighted(club, 11, {f"K = {k}: {int(m.sum())} outputs move": m for k, m in moved.items()})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    2, 17 and 26: the distinct nodes of node 11's trees. Edges are undirected, so the nodes that it reaches are the ones
    that it hears from.
    ///
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    To classify a whole graph, such as a molecule, we need one vector for it. The simplest **readout** adds up its nodes'
    rows. Graphs are batched by treating them as one big graph in several pieces, with a vector that says which piece each
    node belongs to.

    ### Exercise `sum_readout`


    /// details | Hint

    A loop over the graphs with a mask will do. Without a loop, beware of `out[ids] += rows`: where an id repeats,
    only one of its rows is added.
    ///
    """)
    return


@app.cell
def _():
    def sum_readout(H: torch.Tensor, graph_ids: torch.Tensor, num_graphs: int) -> torch.Tensor:
        """One row per graph of a batch: the sum of the rows of that graph's nodes.

        H: (n, d) floats of either sign, one row for each node of all the graphs. n is at least 1.
        graph_ids: (n,) long. Node v belongs to graph graph_ids[v], from 0 to num_graphs - 1.
            The ids come in any order. A graph may have no nodes: its sum is zero.
        Returns (num_graphs, d), also when there is one graph. Row g is for graph g.
        Write it from scratch: torch_geometric and networkx are barred.
        CPU time per call: 5 s, for up to 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("sum_readout", sum_readout)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** A hexagon, a pair of triangles and a path each have six nodes. Every node gets the same
    features. Which of the three graphs can the GNN and its readout tell apart?
    """)
    return


@app.cell
def _():
    if ready("mean_gnn", "sum_readout"):
        shapes = {
            "hexagon": [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0)],
            "triangles": [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)],
            "path": [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5)],
        }
        batch = torch.block_diag(*[graphs.from_edges(name, 6, edges).A for name, edges in shapes.items()])
        vectors = as_tensor(sum_readout(gnn(batch, torch.ones(18, 4)), torch.arange(18) // 6, 3))
        for name, vector in zip(shapes, vectors):
            print(f"{name:>9}:", " ".join(f"{value:5.2f}" for value in vector[:10]))
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Written question (5 points)

    All three vectors are equal. Would a sum over the neighbours, in place of their mean, tell the path from the hexagon?
    Would it tell the hexagon from the triangles, given enough layers? Argue from the computation trees.
    """)
    return


@app.cell
def written_same_trees():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 3. Node numbers should not matter

    Nothing about the club changes if we list its members in another order, but its matrix looks quite different:
    """)
    return


@app.cell
def _():
    figures.matrices({"the club": club.A, "the same club, renumbered": club.relabelled()[0].A})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    A model with one output per node is **permutation equivariant** if each node gets the same output whatever its number:
    the rows move with the nodes. A model with one output per graph is **permutation invariant** if that output does not change at all.

    One renumbering that breaks the rule disproves it. Many that keep it are good evidence, though not a proof. We
    describe a renumbering by a vector `order`, in which *new node `i` is old node `order[i]`*.

    ### Exercise `equivariance_error`


    /// details | Hint 1

    Both axes of `A` stand for nodes, but only one axis of `H` does. `A[order, order]` is not what you want: look at its shape.
    ///


    /// details | Hint 2

    Which row of the old output belongs with row `i` of the new one? Try an order such as `[1, 2, 0]` on paper. A swap
    is its own inverse, and would hide a mix-up.
    ///
    """)
    return


@app.cell
def _():
    from collections.abc import Callable



    def equivariance_error(
        model: Callable, A: torch.Tensor, H: torch.Tensor, orders: list[torch.Tensor]
    ) -> float:
        """How far a model with one output row per node is from being permutation equivariant.

        For each order, renumber the given graph and its features: new node i is old node order[i].
        Compare each node's output on the renumbered graph with that same node's on the given graph.
        model(A, H): takes (n, n) and (n, d) float tensors, and returns a new (n, d_out) tensor.
            It is deterministic, and changes neither argument.
        A: (n, n) floats, 0 or 1, symmetric, zero diagonal. H: (n, d) floats.
        orders: one or more (n,) long tensors, each a permutation of 0 to n - 1.
        Returns one number: the largest absolute difference, over all orders, nodes and columns.
        Write it from scratch: torch_geometric and networkx are barred.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes (one order).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("equivariance_error", equivariance_error)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Exercise `invariance_error`


    /// details | Hint

    The inputs are treated as before. Does the output still have an axis that stands for nodes?
    ///
    """)
    return


@app.cell
def _():
    def invariance_error(
        model: Callable, A: torch.Tensor, H: torch.Tensor, orders: list[torch.Tensor]
    ) -> float:
        """How far a model with one output for the whole graph is from being permutation invariant.

        For each order, renumber the given graph and its features: new node i is old node order[i].
        Compare the output on the renumbered graph with the output on the given graph.
        model(A, H): takes (n, n) and (n, d) float tensors, and returns a new (d_out,) tensor: it
            includes its readout. It is deterministic, and changes neither argument.
        A: (n, n) floats, 0 or 1, symmetric, zero diagonal. H: (n, d) floats.
        orders: one or more (n,) long tensors, each a permutation of 0 to n - 1.
        Returns one number: the largest absolute difference, over all orders and output entries.
        Write it from scratch: torch_geometric and networkx are barred.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes (one order).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("invariance_error", invariance_error)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** Why not skip message passing, and give each node's row of $A$ to an ordinary MLP? We test that
    model and your GNN, then the GNN with two readouts: your sum, and "take the first node's row". Which of the four pass?
    """)
    return


@app.cell
def _():
    if ready("mean_gnn", "sum_readout", "equivariance_error", "invariance_error"):

        def gnn_and_sum(A, H):
            return as_tensor(sum_readout(gnn(A, H), torch.zeros(34, dtype=torch.long), 1))[0]

        trials = [
            ("equivariance", "your GNN", equivariance_error, gnn),
            ("equivariance", "an MLP on rows of A", equivariance_error, models.Model(models.mlp_on_rows)),
            ("invariance", "GNN, then the sum", invariance_error, gnn_and_sum),
            ("invariance", "GNN, then row 0", invariance_error, lambda A, H: gnn(A, H)[0]),
        ]
        for law, name_2, tester, model in trials:
            error = tester(model, club.A.clone(), X.clone(), inputs.random_orders(34, 10))
            print(f"{law:<12}  {name_2:<19}  error {float(error):.1e}")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The GNN's error is rounding, of the order of $10^{-7}$: renumbering changes the order in which floats are added. (If you
    compute in float64, it may show as 0.) The sum's
    is larger only because its values are. The MLP has a weight for "is linked to node 7", and that is somebody else after
    renumbering. Row 0 is somebody else too.
    ///


    > **Pitfall: testing floats with `==`.** A right model rarely gives an error of exactly zero. Compare with a tolerance
    > that suits the size of the values.

    ## 4. An image is a graph

    Make each pixel a node, and link it to the pixels that touch it by a side or a corner. An inner pixel then has 8 neighbours,
    one on a border 5, and one in a corner 3.

    ### Exercise `grid_graph`


    /// details | Hint 1

    Think in rows and columns, and turn them into node numbers last. Nodes `v` and `v + 1` do not always touch.
    ///


    /// details | Hint 2

    Python reads the index -1 as "the last", without complaint. Try a 2 x 3 image, and count each pixel's neighbours.
    ///
    """)
    return


@app.cell
def _():
    def grid_graph(height: int, width: int) -> torch.Tensor:
        """The adjacency matrix of an image's pixels, each linked to the up to 8 pixels around it.

        The pixel in row r and column c is node r * width + c. Two different pixels are linked if they
        share a side or a corner. The image does not wrap around at its borders.
        height, width: at least 1, and not always equal.
        Returns (n, n), where n = height * width: 0 or 1, symmetric, zero diagonal.
        Write it from scratch: torch_geometric and networkx are barred.
        CPU time per call: 5 s up to 8 x 8 pixels, 15 s on 20 x 25.
        """

        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("grid_graph", grid_graph)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Our image is a handwritten zero, the first of the digits that ship with scikit-learn (collected by E. Alpaydin and C. Kaynak).
    """)
    return


@app.cell
def _():
    digit = data.first_digit()
    if ready("grid_graph"):
        grid = as_tensor(grid_graph(8, 8))
        figures.pixel_links(grid, digit)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    A 3x3 **convolution** gives each pixel a weighted sum of itself and the pixels around it. That is message passing on this
    graph, with one privilege: a neighbour has a *position*, such as "above" or "to the left", and each position has its own weight.

    $$h'_{r,c} = \sum_{dr,\, dc \,\in\, \{-1, 0, 1\}} \mathrm{kernel}_{1 + dr,\; 1 + dc} \;\cdot\; h_{r + dr,\; c + dc}$$

    Written as message passing, it needs no padding, since a border pixel just has fewer neighbours. It also works when
    some edges are cut.

    ### Exercise `grid_conv`


    /// details | Hint 1

    Go through the edges. `divmod` turns a node number back into a row and a column. Where does the sender lie, seen from the receiver?
    ///


    /// details | Hint 2

    The diagonal of `A` is zero, so no edge brings a pixel its own value.
    ///
    """)
    return


@app.cell
def _():
    def grid_conv(A: torch.Tensor, image: torch.Tensor, kernel: torch.Tensor) -> torch.Tensor:
        """A 3x3 convolution as message passing: a message's weight depends on where its sender lies.

        Pixel (r, c) gets kernel[1, 1] times its own value, plus kernel[1 + dr, 1 + dc] times the value
        of each pixel (r + dr, c + dc) that A links it to. On a whole grid that is torch's conv2d with
        zero padding. But edges may have been cut, and no message crosses a cut edge.
        A: (n, n) floats, 0 or 1, symmetric, zero diagonal: the 8-neighbour grid, less any cut edges.
            Pixel (r, c) is node r * width + c. Pixels may be isolated.
        image: (height, width) floats. The sides are at least 1, and not always equal.
        kernel: (3, 3) floats.
        Returns (height, width).
        Write it from scratch: torch_geometric and networkx are barred.
        CPU time per call: 5 s up to 8 x 8 pixels, 15 s on 20 x 25.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("grid_conv", grid_conv)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** The first kernel subtracts what lies to the left from what lies to the right. Which parts of the zero
    will stand out? The second treats all neighbours alike, as the GNN of section 2 does. Can it tell the left side of a stroke from the right?
    """)
    return


@app.cell
def _():
    if ready("grid_graph", "grid_conv"):
        sobel = torch.tensor([[-1.0, 0.0, 1.0], [-2.0, 0.0, 2.0], [-1.0, 0.0, 1.0]])
        alike = torch.tensor([[-1.0, -1.0, -1.0], [-1.0, 8.0, -1.0], [-1.0, -1.0, -1.0]])
        yours = [as_tensor(grid_conv(grid.clone(), digit.clone(), k.clone())) for k in (sobel, alike)]
        torchs = torch.nn.functional.conv2d(digit[None], sobel[None, None], padding=1)[0]
        print("largest difference from conv2d:", float((yours[0] - torchs).abs().max()))
        figures.images({"the digit": digit, "right minus left": yours[0], "all neighbours alike": yours[1]})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The first kernel is positive (red) on the left of each upright stroke, and negative (blue) on its right. The second finds
    the strokes, but is blue on both sides. In a general graph there is no "left": neighbours are a set, and so they share one $W$.
    A GNN can still weigh them differently, by their degrees or their features, but never by a position.
    ///


    ## 5. Too deep: values blur

    Give a pixel and all its neighbours the same weight, and the convolution becomes a mean. On an image, that is a blur.

    ### Exercise `blur`


    /// details | Hint

    If every node holds 1, it should still hold 1 after any number of layers. That goes for corners and isolated nodes too.
    ///
    """)
    return


@app.cell
def _():
    def blur(A: torch.Tensor, H: torch.Tensor, num_layers: int) -> torch.Tensor:
        """Repeats one layer: each node takes a mean over itself and its neighbours.

        A node's own row has the weight 1, and each neighbour's has the weight 1.
        So a node with 3 neighbours divides by 4. All nodes update at once.
        There are no learnable weights and no activation.
        A: (n, n) floats, 0 or 1, symmetric, zero diagonal: any graph. Nodes may be isolated.
        H: (n, d) floats of either sign, one row per node.
        num_layers: from 0, which leaves H as it is, to 64.
        Returns (n, d).
        Write it from scratch: torch_geometric and networkx are barred.
        CPU time per call: 5 s on small graphs, 15 s on 500 and on 2,708 nodes (two layers).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("blur", blur)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** After how many layers can you no longer read the digit? Does the image end up white, black or neither?
    """)
    return


@app.cell
def _():
    if ready("grid_graph", "blur"):
        frames = [as_tensor(blur(grid.clone(), digit.reshape(64, 1).clone(), k)).reshape(8, 8) for k in range(65)]
        figures.images({f"{k} layers: std {frames[k].std():.3g}": frames[k] for k in (0, 2, 10, 64)}, shades=(0, 15))
    return


@app.cell
def _():
    if ready("grid_graph", "blur"):
        sliders(lambda layers: figures.blurring(frames, layers), layers=(range(65), 1))
    sliders_51, figure_51 = take_sliders()
    return


@app.cell(hide_code=True)
def _():
    figure_51(sliders_51)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The hole has closed long before the tenth layer, and the image ends as an even grey. The standard deviation over pixels falls from
    5.22 to less than a hundredth of that. This is **over-smoothing**: when all nodes hear from the whole graph, they all hear much the same,
    and a classifier has little left to tell them apart by.
    ///


    ## 6. Too deep: values explode

    If means blur, why not leave the division out?

    **Predict, then run.** Every member of the club starts with a 1. We apply five layers of plain sums, $H' = AH$, and five with the
    GCN's $\hat A$, with self-loops of weight 1. Will the hub, node 0, come nearer to 100, to 1,000 or to 10,000 under $A$? What about node 11?
    """)
    return


@app.cell
def _():
    curves = {}
    for name_3, matrix in {"A": club.A, "Â": data.gcn_matrix(club)}.items():
        values = torch.stack([matrix.matrix_power(k) @ torch.ones(34) for k in range(6)])
        curves |= {f"{name_3}, node {node}": values[:, node] for node in (0, 11)}
        hub, leaf = values[5, [0, 11]].round(decimals=3)
        print(f"with {name_3}: node 0 is {hub:,g} and node 11 is {leaf:,g}")
    figures.growth(curves)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    With $A$, node 0 reaches 25,499 and node 11 reaches 3,390. In the long run each layer multiplies the values by nearly 7, and gradients grow
    likewise. With $\hat A$ they are 1.686 and 0.585: the hub still stands out, but the scale holds.
    ///


    ### Written question (5 points)

    What does the number 25,499 count in node 0's computation tree, and why? A friend concludes: "Normalising keeps the values near 1,
    so with $\hat A$ or a mean, 64 layers are safe." What do you reply?
    """)
    return


@app.cell
def written_depth():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## Summary

    | Question | Answer |
    |---|---|
    | What does a node see after $K$ layers? | Its computation tree of depth $K$: all within $K$ hops, with repeats |
    | What can it not see? | Node numbers, and any difference between two nodes whose trees are alike |
    | How do we get one vector per graph? | An invariant readout, such as the sum, after equivariant layers |
    | What does a convolution have that a GNN lacks? | A position for each neighbour, and so a weight for each position |
    | Why not many layers? | Sums explode, and means blur |

    Before you hand in, save this notebook and run `pytest` in its folder.
    """)
    return


if __name__ == "__main__":
    app.run()

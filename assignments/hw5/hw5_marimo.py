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
    # Homework 5: GraphSAGE and GAT

    A GCN fixes in advance how much each neighbour counts, from the degrees alone, and treats a node as one more of its
    own neighbours. This homework loosens both choices. By the end you can

    - write GraphSAGE, which keeps a node apart from its neighbours;
    - turn scores on edges into weights with a softmax that does not overflow;
    - write graph attention (GAT) with several heads, and read the weights that it learns;
    - say why a good accuracy is no evidence that a layer is right.

    Each docstring is the whole contract. The checks put known weights into your layer and compare its outputs and
    gradients, so name your parameters as you like. Each exercise has an answer cell and a check cell that runs the public
    tests. You can answer in the exercise's `.py` file instead. Run the cells in order.
    """)
    return


@app.cell
def _():
    import torch
    from torch_geometric.nn import GATConv, MessagePassing, SAGEConv

    from gnnkit.notebook import check, ready
    from gnnkit.sliders import sliders
    from hw5_support import experiments, figures
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 1. What `propagate` does

    Edges have a direction here: column $(j, i)$ of `edge_index` carries a message from the **sender** $j$ to the
    **receiver** $i$. `propagate` calls `message` once for all edges, then combines the messages of each receiver. An
    argument of `message` that ends in `_j` gets the senders' rows, one that ends in `_i` the receivers', and any other is
    passed through as it is.

    **Predict** the four numbers that this toy layer prints. What does node 3 get, which sends but receives nothing?
    """)
    return


@app.cell
def _():
    class LargestGap(MessagePassing):
        def __init__(self):
            super().__init__(aggr="max")

        def forward(self, height, arrows):
            return self.propagate(arrows, height=height)

        def message(self, height_i, height_j):
            return (height_j - height_i).abs()


    arrows = torch.tensor([[0, 1, 3, 2], [1, 2, 2, 0]])  # 0->1, 1->2, 3->2, 2->0
    LargestGap()(torch.tensor([[1.0], [2.0], [4.0], [9.0]]), arrows).flatten()
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Node 3 still has its row, filled with zero. `propagate` counts the nodes from the features. Counting them from the
    edges goes wrong as soon as the last node receives nothing.

    ## 2. GraphSAGE

    GraphSAGE (Hamilton, Ying and Leskovec, 2017) gives the node and its neighbourhood a weight matrix each:

    $$h_i = x_i W_\text{self} + \Big(\frac{1}{|N(i)|}\sum_{j \in N(i)} x_j\Big) W_\text{neigh} + b$$

    So it can learn "be like your neighbours", "ignore them" or even "be their opposite". The paper also samples a few
    neighbours per node, to train on huge graphs, and scales each output to length 1. Like PyG's default, we do neither.

    ### Exercise `sage_layer`


    /// details | Hint: how much do I have to write?

    Little. Tell the base class which aggregator you want. Its own `message` already sends the sender's row of an argument
    named `x`.
    ///



    /// details | Hint: the bias

    Count the biases in two `nn.Linear`s. Then ask whether a node without neighbours still gets the one you keep.
    ///
    """)
    return


@app.cell
def _():
    from torch import nn


    class SAGELayer(MessagePassing):
        """GraphSAGE with the mean aggregator. Equals PyG's SAGEConv under the same weights.

            out[i] = x[i] @ W_self + (mean of x[j] over the edges j -> i) @ W_neigh + b

        The mean over no edges is zero. There is no self-loop, activation, dropout or normalisation.

        The learnable parameters are exactly these, under any names and in any order:
          W_self, W_neigh  each (d_in, d_out) or its transpose; or both in one (2 * d_in, d_out) or
                           its transpose. They start at random values.
          b                one bias, (d_out,) or (1, d_out). It starts at any finite values.
        Gradients must reach x and every parameter.

        Barred: PyG's SAGEConv, GraphConv, their dense versions, GeneralConv and RGCNConv.
        """

        def __init__(self, d_in: int, d_out: int) -> None:
            # YOUR CODE HERE
            raise NotImplementedError()

        def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
            """Returns (n, d_out). One layer is used on many graphs.

            x: (n, d_in) float, n >= 1.
            edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without
                loops or repeats. An edge need not have its reverse. Any node, the last one too, may
                have no incoming edge, and E may be 0.
            CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
            """
            # YOUR CODE HERE
            raise NotImplementedError()
    return


@app.cell
def _():
    check("sage_layer", SAGELayer)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    We try layers on Cora with `experiments.fit`: two layers with 16 hidden channels, 140 labels, and the 1,433 words
    reduced to 64 principal components to keep it short.

    **Predict:** how much accuracy is lost by a faulty layer that has no $W_\text{self}$, so that it never looks at the
    node's own features?
    """)
    return


@app.cell
def _():
    def report(name, make_layer):
        print(f"{experiments.accuracy(experiments.fit(make_layer)):.2f}  {name}")


    report("PyG's SAGEConv", SAGEConv)
    report("the same, without W_self", lambda d_in, d_out: SAGEConv(d_in, d_out, root_weight=False))
    if ready("sage_layer"):
        report("your SAGELayer", SAGELayer)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Written question (5 points)

    The faulty layer does at least as well as the right one. Give two reasons why Cora and a two-layer model hide this fault,
    and describe a small input that exposes it with a single call of the layer.
    """)
    return


@app.cell
def written_hidden_fault():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 3. From scores to weights

    A mean gives every neighbour the same share. Attention gives each edge a **score** $e_{ij}$, any real number, and turns
    the scores of one receiver into positive weights that add up to 1:

    $$\alpha_{ij} = \frac{\exp e_{ij}}{\sum_{k \in N(i)} \exp e_{ik}}$$

    `torch.softmax` works along an axis, but here the groups have different sizes and lie scattered through the edge list.
    Also, `exp(89)` is already infinite in float32.

    ### Exercise `edge_softmax`

    Write this step once without PyG.


    /// details | Hint: sums by group

    Make a table with one row per node, accumulate into it with `index_add` or `scatter_reduce`, and index it with
    `receivers` to get back to one row per edge. A loop over the nodes is fast enough too.
    ///



    /// details | Hint: extreme scores

    Subtracting one number from all scores of a group changes no weight. Which number makes the group's largest
    exponential exactly 1?
    ///
    """)
    return


@app.cell
def _():
    def edge_softmax(scores: torch.Tensor, receivers: torch.Tensor, num_nodes: int) -> torch.Tensor:
        """Returns (E, heads): a softmax over each node's incoming edges, for each head separately.

            out[e, h] = exp(scores[e, h]) / (sum of exp(scores[f, h]) over the edges f that
                                             have the same receiver as e)

        scores: (E, heads) float, E >= 1 and heads >= 1. They lie anywhere from -1,000 to 1,000, where
            exp overflows or gives 0, and the result must still be right.
        receivers: (E,) long, the node that each edge points to, from 0 to num_nodes - 1, in any
            order. Any node may receive nothing. Row e of the result belongs to edge e.
        Gradients are not needed. Barred: torch_geometric.
        CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("edge_softmax", edge_softmax)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Five edges enter one node. The circles hold their scores, and an arrow is as thick as its weight.

    **Predict:** which familiar aggregator do you get when all scores are multiplied by 0? And what happens at 5?
    """)
    return


@app.cell
def _():
    if ready("edge_softmax"):
        figures.sharpness(edge_softmax, 0, 1, 5)
    return


@app.cell
def _():
    if ready("edge_softmax"):
        sliders(lambda scale: figures.sharpness(edge_softmax, scale), scale=([k / 2 for k in range(-10, 11)], 1.0))
    sliders_17, figure_17 = take_sliders()
    return


@app.cell(hide_code=True)
def _():
    figure_17(sliders_17)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Attention moves smoothly between a plain mean and listening to one neighbour only.

    ## 4. Graph attention

    GAT (Veličković et al., 2018) learns the scores. It projects the features, $z_i = x_i W$, and scores an edge from both
    of its ends:

    $$e_{ij} = \text{LeakyReLU}\big(a_\text{send} \cdot z_j + a_\text{recv} \cdot z_i\big), \qquad
    h_i = \sum_{j \in N(i) \cup \{i\}} \alpha_{ij}\, z_j + b$$

    LeakyReLU multiplies negative numbers by a slope, which is **0.2** in this course. A self-loop lets the node compete with its neighbours for weight. Several **heads** do all this side by side, each with
    its own columns of $W$ and its own two vectors. In training, dropout acts on the weights $\alpha$, so each head sees a
    random part of each neighbourhood.

    ### Exercise `gat_layer`

    Keep track of the shapes. $E'$ counts the self-loops too.

    | Quantity | Shape |
    |---|---|
    | projected features | (n, heads, d_out) |
    | scores and weights | (E', heads) |
    | messages | (E', heads, d_out) |
    | output | (n, heads · d_out) |

    Each answer is graded alone, so do not call your `edge_softmax` here. `torch_geometric.utils.softmax` does the same job.


    /// details | Hint: the scores

    Each of the two dot products belongs to a node, not to an edge. Compute them per node and head, then look them up by
    sender and receiver.
    ///



    /// details | Hint: why node_dim=0?

    By default `propagate` takes the second-to-last axis for the nodes. With three axes, that would be the heads.
    ///



    /// details | Hint: dropout

    `nn.Dropout` follows `layer.train()` and `layer.eval()`. The functional form has to be told.
    ///
    """)
    return


@app.cell
def _():
    from torch.nn import functional as F
    from torch_geometric.utils import add_self_loops, softmax


    class GATLayer(MessagePassing):
        """Graph attention. Equals PyG's GATConv under the same weights and negative slope.

        Every node gets one self-loop. z = x @ W, and head h owns the columns h * d_out to
        (h + 1) * d_out - 1 of z, called z[:, h] here. For each head h and each edge j -> i:

            score = LeakyReLU(a_send[h] . z[j, h] + a_recv[h] . z[i, h]), negative slope 0.2
            alpha = softmax of the scores over the edges into i, the self-loop among them
            out[i, h] = sum of alpha * z[j, h] over those edges

        The heads are concatenated in order, and b is added last. There is no activation at the end.
        Scores may be in the hundreds, of either sign.

        In training mode only, each alpha (one per edge and head, self-loops too) is independently set
        to 0 with probability `dropout`, and otherwise divided by 1 - dropout. 0 <= dropout < 1.

        The learnable parameters are exactly these, under any names and in any order. Each holds all
        heads, and may have extra axes of size 1:
          W               (d_in, heads * d_out) or its transpose, without a bias of its own
          a_send, a_recv  each (heads, d_out); or side by side in one (heads, 2 * d_out)
          b               (heads * d_out,)
        W starts at random values, the others at any finite ones. Gradients must reach x and every
        parameter.

        Barred: PyG's GATConv, DenseGATConv, GeneralConv and RGATConv. torch_geometric.utils is allowed.
        """

        def __init__(self, d_in: int, d_out: int, heads: int = 1, dropout: float = 0.0) -> None:
            super().__init__(aggr="add", node_dim=0)
            # YOUR CODE HERE
            raise NotImplementedError()

        def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
            """Returns (n, heads * d_out). One layer is used on many graphs.

            x: (n, d_in) float, n >= 1.
            edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without
                loops or repeats. An edge need not have its reverse. Any node, the last one too, may
                have no incoming edge, and E may be 0.
            CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
            """
            # YOUR CODE HERE
            raise NotImplementedError()

        def message(self, z_j: torch.Tensor, alpha: torch.Tensor) -> torch.Tensor:
            """What each edge carries. Only `propagate` calls it, so change its arguments at will."""
            # YOUR CODE HERE
            raise NotImplementedError()
    return


@app.cell
def _():
    check("gat_layer", GATLayer)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Pitfall: broadcasting hides a missing sum.** Multiply by the attention vector and forget to add over the channels, and
    the scores have the shape (E', heads, d_out). Every later line still runs, the output has the right shape, and the model
    trains. But it is not GAT: each channel now attends by itself. Assert the shape of your scores.
    """)
    return


@app.cell
def _():
    if ready("gat_layer"):
        report("your GATLayer", GATLayer)
    report("PyG's GATConv", lambda d_in, d_out: GATConv(d_in, d_out, negative_slope=0.2))
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 5. What does it attend to?

    PyG's `GATConv` can return its weights. With its default slope, we fit a model whose first layer has four heads, and draw the edges into a paper
    whose neighbours come from several classes. We weaken the fit's penalty on large parameters: at its default, every head
    ends up as a plain mean.

    **Predict:** will edges from the paper's own class (blue) be much thicker than the others (orange)?
    """)
    return


@app.cell
def _():
    def four_heads_first(d_in, d_out):
        return GATConv(d_in, d_out // 4, heads=4) if d_out == 16 else GATConv(d_in, d_out)


    edges, alpha = experiments.attention(experiments.fit(four_heads_first, penalty=0.1)[0])
    papers = figures.mixed_papers()
    sliders(lambda paper: figures.attention(edges, alpha, paper), paper=(papers, papers[0]))
    sliders_24, figure_24 = take_sliders()
    return


@app.cell(hide_code=True)
def _():
    figure_24(sliders_24)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    One paper is an anecdote. Here are all edges and heads, each weight divided by the share that a plain mean would give it.
    """)
    return


@app.cell
def _():
    figures.attention_spread(edges, alpha)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    The weights vary from edge to edge, yet the two histograms nearly coincide: this model does not pick out the neighbours of a paper's own class.

    ### Written question (5 points)

    Part of the reason is in the formula. Suppose that two nodes both receive from $j$ and from $k$. In one head, can the first prefer
    $j$ while the second prefers $k$? Explain, and say what follows for reading attention as "similarity".
    """)
    return


@app.cell
def written_static_attention():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## Summary

    | Layer | A neighbour's weight | The node itself |
    |---|---|---|
    | GCN | fixed by the degrees of both ends | a self-loop |
    | GraphSAGE | an even share | its own weight matrix |
    | GAT | learnt from the features, per head | a self-loop that competes for attention |

    - A softmax over edges is taken per receiver and per head, after subtracting that group's largest score.
    - Attention weights show what a layer mixed. They need not show which neighbours are alike, or why it decided as it did.
    - Faulty layers reach good accuracies. Test a layer against known outputs, on one-way edges, with an isolated last node,
      and in both modes.

    Before you hand in, save this notebook and run `pytest` in its folder.
    """)
    return


if __name__ == "__main__":
    app.run()

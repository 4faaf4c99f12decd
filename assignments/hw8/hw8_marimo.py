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
    # Homework 8: large graphs and long range

    A layer of message passing reaches one hop. That makes two kinds of trouble: on a large graph a few hops are
    already too many nodes, and a node that is many hops away is hardly heard. By the end of this homework you can

    - spread information far without blurring it, with personalised PageRank and APPNP;
    - cut a small batch out of a large graph, and take the loss on the right nodes;
    - say why a deep network on a tree forgets its leaves;
    - let every node attend to every other, and tell it where in the graph they are.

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
    from hw8_support import cases, experiments, figures

    club, cora = graphs.karate(), graphs.cora()
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 1. A walker who goes home

    A random walker forgets where it started. So give it a home: at each step it **restarts** there with probability
    $\alpha$, and otherwise follows an outgoing edge. The share of its time that it spends at each node is that node's
    **personalised PageRank**. It measures how close the node is to home, by all paths at once.

    Take the path $0 \to 1 \to 2$, with node 0 as home and $\alpha = 1/2$. Node 2 is **dangling**: no edge leaves it, so
    from there the walker always restarts. In the long run, each node's share $\pi$ equals what flows into it.

    | node | what flows in | share |
    |---|---|---|
    | 0 | $\pi_0 / 2 + \pi_1 / 2 + \pi_2$ | 4/7 |
    | 1 | $\pi_0 / 2$ | 2/7 |
    | 2 | $\pi_1 / 2$ | 1/7 |

    In general, home is a distribution $r$ over the nodes, and

    $$\pi_i = (1 - \alpha) \Big( \sum_{j \to i} \frac{\pi_j}{\text{outdegree}(j)} + r_i \sum_{j \text{ dangling}} \pi_j \Big) + \alpha\, r_i$$

    You can solve this linear system. Or start anywhere and apply the right-hand side again and again, which is called
    **power iteration**: each round multiplies the total error by $1 - \alpha$ or less, and costs one pass over the edges.

    > **Pitfall: two alphas.** Here, as in the APPNP paper, $\alpha$ is the chance to restart. In networkx, `alpha` is the
    > chance to walk on.

    ### Exercise `pagerank`


    /// details | Hint 1

    The shares should add up to 1 after every round. If they do not, whose share was lost?
    ///


    /// details | Hint 2

    With $\alpha = 0.1$, for which $t$ is $0.9^t$ well below $10^{-4}$? To add up what arrives at each node, look up `index_add`.
    ///
    """)
    return


@app.cell
def _():
    def pagerank(
        edge_index: torch.Tensor, num_nodes: int, restart: torch.Tensor, alpha: float = 0.15
    ) -> torch.Tensor:
        """Personalised PageRank. Returns (num_nodes,): a walker's long-run share of time at each node.

        At each step the walker restarts with probability alpha: it jumps to a node that is drawn in
        proportion to `restart`. Otherwise it follows one of its node's outgoing edges, all equally
        likely. At a dangling node, which has no outgoing edge, it always restarts.
        The shares add up to 1, and each must be within 1e-4 of its exact value.

        edge_index: (2, E) long, for edges from row 0 to row 1, in any order, without loops or repeats.
            An edge need not have its reverse. Any node may be isolated, and E may be 0.
        restart: (num_nodes,) float, never negative and not all zero. It need not add up to 1.
        alpha: from 0.1 to 1.
        Barred: PyG and networkx.
        CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("pagerank", pagerank)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** Home is node 16, on the rim of the karate club. Its neighbours are 5 and 6. With $\alpha = 0.1$,
    which node has the second largest share? A node's area shows its share.
    """)
    return


@app.cell
def _():
    def draw_shares(alpha):
        home = (torch.arange(34) == 16).float()
        figures.shares(pagerank(club.edge_index.clone(), 34, home, alpha), f"alpha = {alpha}")


    if ready("pagerank"):
        sliders(draw_shares, alpha=([0.1, 0.15, 0.3, 0.5, 0.9], 0.1))
    sliders_7, figure_7 = take_sliders()
    return


@app.cell(hide_code=True)
def _():
    figure_7(sliders_7)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    It is the hub, node 0, two hops away: it has 0.133, and each neighbour 0.117. At $\alpha = 0.5$ the neighbours have 0.161
    and the hub 0.053. So $\alpha$ sets the range: a walk lasts $(1 - \alpha) / \alpha$ steps on average.
    ///


    ## 2. Predict, then propagate

    In a GCN, reaching one hop further takes one more layer of weights. **APPNP** (approximate personalised propagation of
    neural predictions) takes the two apart. Any model first predicts scores $H$ from each node's own features. Then the
    scores spread by the iteration above, which has nothing to learn:

    $$Z^{(0)} = H, \qquad Z^{(t+1)} = (1 - \alpha)\, \hat A Z^{(t)} + \alpha H$$

    Here $\hat A$ is the GCN's matrix, with self-loops of weight 1. By hand: two linked nodes have $1/2$ in every entry of
    $\hat A$. With $H = (1, 0)$ and $\alpha = 0.2$, one round gives $0.8 \cdot (0.5, 0.5) + 0.2 \cdot (1, 0) = (0.6, 0.4)$.
    So does every later round. The nodes never become equal, because $H$ is put back each time.

    ### Exercise `appnp`


    /// details | Hint

    Keep `h` as it is, since every round needs it. `out[receivers] += messages` keeps only one message for each receiver.
    ///
    """)
    return


@app.cell
def _():
    def appnp(
        h: torch.Tensor, edge_index: torch.Tensor, edge_weight: torch.Tensor, steps: int, alpha: float
    ) -> torch.Tensor:
        """APPNP's propagation. Starts from z = h, and returns z, (n, c), after `steps` rounds of

            new z[i] = (1 - alpha) * (the sum of weight * z[j] over the edges j -> i) + alpha * h[i]

        The edges and their weights are used as they are: any self-loops and normalisation are already
        in them. There is no activation. The result needs no gradient.

        h: (n, c) float, n >= 1 and c >= 1.
        edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without repeats.
            An edge need not have its reverse. Any node may have no edge at all, and E may be 0.
        edge_weight: (E,) float, positive.
        steps: from 0 to 10. alpha: from 0 to 1.
        Barred: PyG.
        CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 13,264, c = 7).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("appnp", appnp)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** A linear model that reads only a paper's words gets 59% of Cora's validation papers right. We
    propagate its scores, and train nothing further. What do 10 rounds give? What do 100 give, if $\alpha = 0$?
    """)
    return


@app.cell
def _():
    if ready("appnp"):
        word_scores = experiments.scores_from_words()
        links, link_weights = experiments.gcn_edges(cora)

        def propagated(start, steps, alpha):
            return appnp(start.clone(), links.clone(), link_weights.clone(), steps, alpha)

        with_restart = {t: experiments.accuracy(propagated(word_scores, t, 0.1)) for t in (0, 2, 10)}
        without, blurred = {}, word_scores
        for done in range(0, 101, 10):
            without[done] = experiments.accuracy(blurred)
            blurred = experiments.as_tensor(propagated(blurred, 10, 0.0)).float()
        figures.curves({"alpha = 0": without, "alpha = 0.1": with_restart}, "rounds", "accuracy")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    Ten rounds give 79%, with or without restarts. Without them the scores then blur, and after 100 rounds only 54% are
    right: this is over-smoothing. With $\alpha = 0.1$ the iteration settles, and 100 rounds still give 79%. (Your function
    need only take 10 steps, so that curve ends early.)
    ///


    ## 3. Sampling neighbours

    When a graph does not fit in memory, we train on a few **seed** nodes at a time. A network of $L$ layers needs every node
    within $L$ hops of a seed, and that number grows fast. So each node draws only a few of its incoming edges. How many is
    that hop's **fan-out**. The nodes that joined in one hop, the **frontier**, draw in the next.

    By hand: node 7 hears 2, 4 and 9; node 4 hears 7 and 5; node 9 hears nobody. The seed is 7, and the fan-outs are `[2, 2]`.

    | hop | frontier | a possible draw | joins the batch |
    |---|---|---|---|
    | 1 | 7 | 4 → 7, 9 → 7 | 4, 9 |
    | 2 | 4, 9 | 7 → 4, 5 → 4 | 5 |

    The batch is a small graph of its own, so it is numbered afresh, seeds first. With `nodes = [7, 4, 9, 5]`, the edge 4 → 7
    becomes 1 → 0, and `edges = [[1, 2, 0, 3], [0, 0, 1, 1]]`. A model then runs on `x[nodes]` and `edges`.

    > **Pitfall: a node that is reached again.** The edge 7 → 4 is kept, but 7 neither joins nor draws a second time.

    ### Exercise `sample_neighbours`

    The tests draw many batches and check the rules on each, so your random numbers need not match anyone's.


    /// details | Hint 1

    First list each node's senders. `random.sample` and `torch.randperm` draw without replacement; `torch.randint` does not.
    ///


    /// details | Hint 2

    Work with the graph's numbers, and renumber at the end. `torch.unique` sorts, so it would move the seeds from the front.
    ///
    """)
    return


@app.cell
def _():
    import random



    def sample_neighbours(
        edge_index: torch.Tensor, num_nodes: int, seeds: torch.Tensor, fanouts: list[int]
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Draws a batch around the seed nodes, with one hop for each fan-out. Returns (nodes, edges).

        The first frontier is the seeds. In hop t, every node of the frontier draws fanouts[t] of its
        incoming edges, or all of them if it has no more. It draws uniformly, without replacement and
        independently of other nodes. The drawn edges' senders that are not yet in the batch join it,
        and are the next frontier. So no node draws twice, and those that join last do not draw.

        nodes: (m,) long. The seeds in their given order, then the batch's other nodes in any order,
            each of them once.
        edges: (2, e) long, and (2, 0) if there are none. The drawn edges and no others, each once and
            in any order, senders in row 0. They are numbered by position in `nodes`, so that
            nodes[edges] has columns of edge_index.

        Every call makes a new draw. Use any random generator, and do not give it a fixed seed.

        edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order, without loops or
            repeats. An edge need not have its reverse. Any node may be isolated, and E may be 0.
        seeds: (s,) long, 1 to 64 different nodes, in any order. Seeds may be neighbours.
        fanouts: 1 to 3 integers, each at least 1.
        Barred: PyG.
        CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556). On a graph of
        under 50 nodes, 300 calls share 15 s.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("sample_neighbours", sample_neighbours)
    return


@app.cell
def _():
    if ready("sample_neighbours"):
        figures.batch(*sample_neighbours(club.edge_index.clone(), 34, torch.tensor([0, 33]), [3, 2]), 2)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** Cora has 2,708 papers, with about four neighbours each. How many are within three hops of 64 seeds?
    How many does a batch hold if every fan-out is 3?
    """)
    return


@app.cell
def _():
    if ready("sample_neighbours"):
        some_papers = torch.arange(64) * 42
        sizes = {"all neighbours": {0: 64}, "fan-out 3": {0: 64}}
        for hops in (1, 2, 3):
            sampled, _ = sample_neighbours(cora.edge_index.clone(), 2708, some_papers.clone(), [3] * hops)
            sizes["all neighbours"][hops] = experiments.within_reach(cora, some_papers, hops)
            sizes["fan-out 3"][hops] = len(sampled)
        figures.curves(sizes, "hops", "nodes in the batch")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    Three hops reach 2,023 papers, three quarters of the graph, since a walk soon meets a hub. A sampled batch holds about 680.
    It can never hold more than $64 \cdot (1 + 3 + 9 + 27)$, however large the graph is.
    ///


    ## 4. The loss on a batch

    A model gives an output for every node of the batch. Are they all of use?

    **Predict, then run.** We take two hops around two seeds, with fan-outs so large that every edge is drawn. Then we run two
    mean layers, once on the batch and once on the whole club. For which nodes do the results agree?
    """)
    return


@app.cell
def _():
    if ready("sample_neighbours"):
        drawn = sample_neighbours(club.edge_index.clone(), 34, torch.tensor([16, 26]), [20, 20])
        members, member_edges = (experiments.as_tensor(each).long() for each in drawn)
        on_batch = experiments.two_layers(club.features(1)[members], member_edges)
        on_club = experiments.two_layers(club.features(1), club.edge_index)[members]
        agree = (on_batch - on_club).abs().flatten() < 1e-5
        print(f"Of {len(members)} nodes, these agree:", members[agree].tolist())
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    Only the two seeds, of 24 nodes. The batch holds two hops around *them*. Every other node has lost some of its surroundings.
    ///


    So the loss is taken on the seeds alone. By hand: if two seeds give their true classes the probabilities $1/2$ and $1/4$,
    it is $(\ln 2 + \ln 4) / 2 \approx 1.04$, whatever the other rows say.

    > **Pitfall: two numberings.** `logits` has a row for each node of the batch, and `y` an entry for each node of the graph.

    ### Exercise `seed_loss`


    /// details | Hint

    Which entries of `y` belong to the first rows of `logits`? `F.cross_entropy` takes raw scores, and has an `ignore_index`.
    ///
    """)
    return


@app.cell
def _():
    from torch.nn import functional as F


    def seed_loss(
        logits: torch.Tensor, y: torch.Tensor, nodes: torch.Tensor, num_seeds: int
    ) -> torch.Tensor:
        """Returns the mean cross-entropy of a batch's labelled seeds, as a tensor of one number.

        Gradients must reach `logits`. Other nodes play no part, whether or not they have labels.

        logits: (m, c) float, a model's raw scores, which may be in the hundreds. Row i belongs to the
            node nodes[i].
        y: (n,) long, for the whole graph: each node's class from 0 to c - 1, or -1 if it has no label.
        nodes: (m,) long, the batch's nodes. The first num_seeds are the seeds, 1 <= num_seeds <= m.
            At least one seed has a label.
        CPU time per call: 5 s, with m and n up to 2,708.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("seed_loss", seed_loss)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Written question (5 points)

    A classmate draws the seeds from the training nodes, but takes the loss on every node of the batch that has a label.
    "More labels for the same work," they say. Give two separate reasons why this is wrong. Would it mend both to keep only the
    batch's training nodes?
    """)
    return


@app.cell
def written_seeds_only():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 5. Over-squashing

    Enough layers let a far node be heard in principle. But a binary tree of depth $r$ has $2^r$ leaves, and all that the root
    learns of them must fit into one vector of fixed width. If each parent takes the mean of its two children, a leaf's share in the
    root is $1/2$ at depth 1, $1/4$ at depth 2, and $1/256$ at depth 8. This is **over-squashing**.

    Here is a puzzle that shows it. Each leaf has a random **key**, a vector of length 1, and a bit, $+1$ or $-1$. It sends the key times the
    bit, and means are passed up the tree. Then we show the root one key, and ask for that leaf's bit. It answers with the sign of the dot
    product of its vector and the key. The right leaf adds its bit to that product, and every other leaf adds a little noise.

    **Predict, then run.** With vectors of width 16, at what depth does the root begin to fail? How many more levels does width 64 buy?
    """)
    return


@app.cell
def _():
    recall = {
        f"width {width}": {r: experiments.recall_through_tree(r, width) for r in range(1, 9)}
        for width in (16, 64)
    }
    figures.curves(recall, "depth of the tree", "share of bits recalled")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    Width 16 recalls 94% of the bits at depth 3, 75% at depth 5 and 60% at depth 8, where guessing gives 50%. Four times the width buys
    two levels: width 64 recalls 76% at depth 7. The width has to double with every hop. Nothing was trained here, but a trained network
    has the same vector to fit the leaves into.
    ///


    The way out is a short cut: let the root look at the leaves directly. But if every node sees every other, the edges no longer
    matter, and the graph is lost. The next two sections show two ways to put it back.

    ## 6. Where am I? Laplacian encodings

    A transformer for text marks each word's position with sine waves. A graph has waves too: the eigenvectors of its **normalised Laplacian**

    $$L = I - D^{-1/2} A D^{-1/2}$$

    An eigenvalue says how much its eigenvector changes along the edges, so the smallest belong to the slowest waves. In a connected graph the first,
    0, belongs to the square roots of the degrees, which say nothing about position, and we skip it. Row $i$ of the next $k$ eigenvectors is node $i$'s
    **encoding**, and is appended to its features. By hand, for the path 0 – 1 – 2:

    | eigenvalue | eigenvector | |
    |---|---|---|
    | 0 | $(1, \sqrt 2, 1) / 2$ | skipped |
    | 1 | $(1, 0, -1) / \sqrt 2$ | tells one end from the other |
    | 2 | $(1, -\sqrt 2, 1) / 2$ | tells the middle from the ends |

    > **Pitfall: there is no one right answer.** If $u$ is an eigenvector, so is $-u$. Where an eigenvalue is repeated, any rotation of its
    > eigenvectors will do. The tests accept all of these, and a model must cope with them too: it is usual to flip the signs at random in training.

    ### Exercise `laplacian_encoding`


    /// details | Hint 1

    `torch.linalg.eigh` is for symmetric matrices. It sorts the eigenvalues and returns orthogonal *columns*. `eig` promises neither.
    ///


    /// details | Hint 2

    What is `0 ** -0.5` in torch? And how many columns are left when a graph of three nodes is asked for five?
    ///
    """)
    return


@app.cell
def _():
    def laplacian_encoding(edge_index: torch.Tensor, num_nodes: int, k: int) -> torch.Tensor:
        """Returns (num_nodes, k) real numbers: eigenvectors of L = I - D^(-1/2) A D^(-1/2).

        A has no self-loops. D^(-1/2) is 0 for an isolated node, so all of L's diagonal is 1.
        Sort L's eigenvalues from the smallest up, with repeats, and skip exactly one, the first. The
        columns are eigenvectors for the next k, in that order. Each has length 1, and they are
        orthogonal. If there are fewer than k, the remaining columns are zero.

        Either sign of a column is right. So is any choice of vectors where an eigenvalue is repeated,
        as 0 is in a graph of several pieces. float32 is precise enough.

        edge_index: (2, E) long, with every edge in both directions, in any order, without loops or
            repeats. Any node may be isolated, and E may be 0.
        num_nodes: from 1 to 500. k: at least 1.
        Barred: PyG and networkx. The eigensolvers of torch and NumPy are allowed.
        CPU time per call: 5 s.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("laplacian_encoding", laplacian_encoding)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** The karate club split in two after a quarrel between nodes 0 and 33. What will the slowest wave look like?
    """)
    return


@app.cell
def _():
    if ready("laplacian_encoding"):
        figures.eigenvectors(laplacian_encoding(club.edge_index.clone(), 34, 3))
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    Column 0 is positive on one side of the club and negative on the other. Its sign alone gives the side that 32 of the 34 members took.
    Later columns pick out smaller groups. Your colours may be the reverse of a classmate's.
    ///


    ## 7. Attention over all nodes

    A GAT attends to neighbours. A **graph transformer** attends to all nodes. Node $i$ asks with a **query** $q_i$, and node $j$ offers a **key** $k_j$ and
    a **value** $v_j$. The graph comes back in as a learnt **bias** $b$ for each distance:

    $$s_{ij} = \frac{q_i \cdot k_j}{\sqrt d} + b_{\text{distance}(i, j)}, \qquad \text{out}_i = \sum_j \operatorname{softmax}_j(s_{ij})\, v_j$$

    In this homework, all distances from 3 up share one bias, and two nodes with no path between them have another. By hand: on the path 0 – 1 – 2, let all
    queries be 0, and $b = (\ln 4, \ln 2, 0)$ for the distances 0, 1 and 2. Node 0 then weighs the three nodes by 4/7, 2/7 and 1/7.

    Several graphs are often batched as one. Message passing keeps them apart by itself, as no edge joins them. Attention does not, so it needs a **mask**.

    > **Pitfall: a score of 0 is not a weight of 0.** Since $e^0 = 1$, a hidden node needs the score $-\infty$, before the softmax.

    ### Exercise `attention`


    /// details | Hint 1

    Aim for scores of shape `(heads, n, n)`. If `column` is an `(n, n)` tensor of integers, what shape has `bias[:, column]`?
    ///


    /// details | Hint 2

    A distance of -1 does not tell you that two nodes are in different graphs. And `reshape` never swaps axes: put the nodes' axis first before you join the heads.
    ///
    """)
    return


@app.cell
def _():
    def attention(
        q: torch.Tensor,
        k: torch.Tensor,
        v: torch.Tensor,
        bias: torch.Tensor,
        distance: torch.Tensor,
        batch: torch.Tensor,
    ) -> torch.Tensor:
        """Attention over all nodes of a graph. Returns (n, heads * d_v): the heads side by side.

        For each head h, node i attends to every node j of its own graph, itself included:

            score = q[i, h] . k[j, h] / sqrt(d) + bias[h, column]
            weight = softmax of the scores over those j
            out[i, h] = sum of weight * v[j, h] over those j

        `column` is distance[i, j], or 3 if that is larger than 3. Where no path joins
        two nodes of one graph, it is the last column, 4. Nodes of other graphs get no
        weight at all.
        Scores may be in the hundreds, of either sign. The result needs no gradient.

        q, k: (n, heads, d) float. v: (n, heads, d_v) float. Each of these sizes is at least 1.
        bias: (heads, 5) float.
        distance: (n, n) long, symmetric: the hops on a shortest path, or -1 if there is no path.
        batch: (n,) long, the number of each node's graph. A graph's nodes need not be consecutive.
        CPU time per call: 5 s, with up to 110 nodes and 4 heads.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("attention", attention)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Here are the weights for a batch of two graphs: a path of 11 nodes with an isolated twelfth, and a triangle. The white blocks are the mask.
    A bias that falls with distance brings back something like message passing.
    """)
    return


@app.cell
def _():
    if ready("attention"):
        figures.weights(
            {
                title: experiments.attention_weights(attention, cases.TWO_GRAPHS, slope)
                for title, slope in {"no bias": 0.0, "a bias that falls with distance": 1.0}.items()
            }
        )
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** Back to the tree of depth 5, with width 16. Now the root's query is the key that it is asked about, scaled up, and
    each leaf's value is its bit. How many bits does one layer recall?
    """)
    return


@app.cell
def _():
    if ready("attention"):
        print(f"five rounds of means:   {experiments.recall_through_tree(5, 16):.0%}")
        print(f"one layer of attention: {experiments.recall_by_attention(attention, 5, 16):.0%}")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    All 64 that were asked for. The root picks the leaf first and reads it afterwards, so its vector never has to hold the other 31.
    ///


    ### Written question (5 points)

    APPNP's restarts cure over-smoothing. Would APPNP with many rounds also solve the tree's puzzle at depth 20? Explain. Then say why
    attention over all nodes can, and what it costs on a graph of a million nodes with ten edges each.
    """)
    return


@app.cell
def written_squashing():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## Summary

    | Trouble | Tool | Its price |
    |---|---|---|
    | many rounds blur the nodes | restarts, as in PageRank and APPNP | far nodes get little weight |
    | a few hops are too many nodes | sampling neighbours | only the seeds' outputs count, and they are noisy |
    | far nodes are squashed into one vector | attention over all nodes | a score for every pair |
    | attention does not see the graph | Laplacian encodings, and a bias for each distance | an eigenvector's sign is arbitrary |

    Before you hand in, save this notebook and run `pytest` in its folder.
    """)
    return


if __name__ == "__main__":
    app.run()

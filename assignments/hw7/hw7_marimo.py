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
    # Homework 7: links and knowledge graphs

    So far we have mostly asked about nodes. Now we ask about **pairs**: which links is a graph missing? By the end of
    this homework you can

    - steer a random walk towards home or away from it, as node2vec does;
    - hold out links without giving them away, and score them with no learning at all;
    - rank answers fairly, when there are ties and several right ones;
    - say which relations TransE and DistMult cannot express, and pass messages along typed edges.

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
    from hw7_support import experiments, figures
    from hw7_support.knowledge import umls
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 1. A walk with a memory

    One way to guess links is to give each node a vector, and train the vectors so that nodes which meet on random walks
    get similar ones. The walk then decides what "similar" means. The walker of **node2vec** remembers where it has just
    been, and weighs each neighbour by its distance from there.
    """)
    return


@app.cell
def _():
    figures.fork({0: "1 / p", 2: "1", 3: "1 / q", 4: "1 / q"}, "The walker has just gone from 0 to 1")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    With $p = 2$ and $q = 4$ the weights add up to 2:

    | next node | distance from node 0 | weight | chance |
    |---|---|---|---|
    | 0 | 0: back | 1 / 2 | 0.25 |
    | 2 | 1: sideways | 1 | 0.5 |
    | 3 | 2: away | 1 / 4 | 0.125 |
    | 4 | 2: away | 1 / 4 | 0.125 |

    > **Pitfall: -1 is an index.** A walk's first step has no previous node, which we write as -1. Python reads `A[-1]` as
    > the last node's row, without complaint.

    ### Exercise `biased_step`


    /// details | Hint 1

    You need two sets of nodes: the neighbours of `current`, and those of `previous`. Only the first can get a weight.
    ///


    /// details | Hint 2

    `previous` is not its own neighbour, so it looks like a far node unless you treat it apart. Try the table above on your answer.
    ///
    """)
    return


@app.cell
def _():
    def biased_step(
        edge_index: torch.Tensor,
        num_nodes: int,
        previous: int,
        current: int,
        p: float = 4.0,
        q: float = 0.5,
    ) -> torch.Tensor:
        """node2vec's walker has just gone from `previous` to `current`. Where does it go next?

        Each neighbour of `current` has a weight: 1 / p if it is `previous`, 1 if it is linked to
        `previous`, and 1 / q otherwise. The walker picks one in proportion to these weights.
        At the start of a walk `previous` is -1, and all neighbours are equally likely.
        Returns (num_nodes,) floats that add up to 1: each node's chance of being next.

        edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
        `current` has at least one neighbour. Other nodes, the last one too, may be isolated.
        p, q: from 0.01 to 100, int or float. Their defaults are p = 4.0 and q = 0.5.
        CPU time per call: 5 s, on graphs up to Cora's size (2,708 nodes, E = 10,556).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("biased_step", biased_step)
    return


@app.cell
def _():
    if ready("biased_step"):
        factors = [0.25, 0.5, 1, 2, 4]
        sliders(lambda p, q: figures.step(biased_step, p, q), p=(factors, 2), q=(factors, 4))
    sliders_8, figure_8 = take_sliders()
    return


@app.cell(hide_code=True)
def _():
    figure_8(sliders_8)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** We take walks of ten steps through the karate club. Which of the three settings sees the most
    different members, and which the fewest?
    """)
    return


@app.cell
def _():
    if ready("biased_step"):
        for back, away in [(1, 1), (0.25, 4), (4, 0.25)]:
            seen = experiments.nodes_visited(biased_step, graphs.karate(), back, away)
            print(f"p = {back:<4}  q = {away:<4}  {seen:.1f} different nodes")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    With $p = q = 1$ the memory plays no part, and a walk sees 7.7 nodes. A small $p$ and a large $q$ keep it near its start,
    like a breadth-first search: 4.9 nodes. The opposite drives it outwards, like a depth-first search: 8.9.
    ///


    ## 2. Holding out links

    To test a guesser, we hide some links and see whether it finds them. In node classification we hid only labels, and
    kept the graph whole. Here **the graph is the label**, so a held-out link must leave the graph that the model sees.

    **Predict, then run.** The obvious way is to shuffle the columns of Cora's `edge_index`, and hold out a tenth of them.
    Our "model" learns nothing: it calls two nodes linked if the training columns join them. What share of the held-out
    columns does it find?
    """)
    return


@app.cell
def _():
    cora = graphs.cora()
    columns = cora.shuffled().edge_index
    print(f"found: {experiments.share_linked(columns[:, :1056], columns[:, 1056:]):.0%}")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    It finds 90%. Each link is two columns, $(u, v)$ and $(v, u)$. When one is held out, the other stays behind nine times in
    ten. A GNN would pass messages along it, and look excellent.
    ///


    ### Exercise `split_edges`


    /// details | Hint 1

    First keep one column for each link. The columns come in any order, so "the first half" will not do. Of $(u, v)$ and
    $(v, u)$, what is true of exactly one?
    ///


    /// details | Hint 2

    Shuffle once, and cut the list in three. Only train gets its reverses back. Beware of the slice `[-k:]` when `k` is 0.
    ///
    """)
    return


@app.cell
def _():
    def split_edges(
        edge_index: torch.Tensor, num_val: int, num_test: int, seed: int
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Deals out a graph's links at random. Returns (train, val, test), three arrays of integers.

        edge_index: (2, 2 * L) long: each of L links in both directions, in any order, without loops
        or repeats. Nodes may be isolated, before the split and after it.
          val    (2, num_val): one column for each of its links, in either direction
          test   (2, num_test): the same
          train  (2, 2 * (L - num_val - num_test)): every other link, in both directions
        Columns may come in any order. Each link is in exactly one part, and every such split is
        equally likely. num_val and num_test may be 0, and at least one link is left for train.
        The same seed gives the same split, and another seed another. Any random generator will do.
        torch_geometric is barred. CPU time per call: 5 s, up to Cora's size (2,708 nodes, L = 5,278).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("split_edges", split_edges)
    return


@app.cell
def _():
    if ready("split_edges"):
        train, val, test = map(torch.as_tensor, split_edges(cora.edge_index.clone(), 264, 528, 0))
        print("columns:", train.shape[1], val.shape[1], test.shape[1])
        print(f"found: {experiments.share_linked(test, train):.0%}")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 3. Baselines that learn nothing

    Two papers that cite the same papers may well cite each other. The simplest score counts their **common neighbours**.
    **Adamic-Adar** adds that a shared hub says little, and a shared recluse says much:

    $$\mathrm{CN}(u, v) = |N(u) \cap N(v)|, \qquad \mathrm{AA}(u, v) = \sum_{w \in N(u) \cap N(v)} \frac{1}{\ln \deg w}$$

    In the graph of section 1:

    | pair | common neighbour | its degree | CN | AA |
    |---|---|---|---|---|
    | 0, 3 | node 1 | 4 | 1 | 1 / ln 4 = 0.72 |
    | 1, 2 | node 0 | 2 | 1 | 1 / ln 2 = 1.44 |
    | 1, 3 | none | | 0 | 0 |

    > **Pitfall: 0 times infinity.** A node of degree 1 is nobody's *common* neighbour, so it seems harmless. But its term
    > is $1 / \ln 1 = \infty$, and multiplying that by a mask of 0 gives NaN.

    ### Exercise `baselines`


    /// details | Hint 1

    Python's sets will do. With matrices: which operation on two rows of $A$ leaves a 1 only where both have one?
    ///


    /// details | Hint 2

    Work out each node's term once. `edge_index` lists both directions, so one of its rows is enough to count degrees.
    ///
    """)
    return


@app.cell
def _():
    def neighbour_scores(
        edge_index: torch.Tensor, num_nodes: int, pairs: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Two scores for each pair of nodes. Returns (common, adamic_adar), each of shape (P,).

          common       the number of nodes that are linked to both
          adamic_adar  the sum of 1 / ln(degree of w) over those nodes w, and 0 if there are none

        edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
        E may be 0, and any node, the last one too, may have one neighbour or none.
        pairs: (2, P) long, P >= 1. A column holds two different nodes, in either order, which may be
        linked. A pair may come up again. The scores are in the order of the columns.
        Barred: torch_geometric, and networkx's graphs.
        CPU time per call: 5 s, for up to 1,100 pairs on Cora (2,708 nodes, E = 10,556).
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("baselines", neighbour_scores)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** We score Cora's test links and as many non-links, on the *training* graph. The **AUC** is the chance
    that a link outscores a non-link, with ties decided by a coin: 0.5 is guessing, and 1 is perfect. Will Adamic-Adar be far ahead?
    """)
    return


@app.cell
def _():
    if ready("split_edges", "baselines"):
        of_links, of_others = (
            [torch.as_tensor(each).float() for each in neighbour_scores(train.long().clone(), 2708, pairs.long().clone())]
            for pairs in (test, experiments.non_links(cora, 528))
        )
        print(f"AUC of common neighbours: {experiments.auc(of_links[0], of_others[0]):.3f}")
        print(f"AUC of Adamic-Adar:       {experiments.auc(of_links[1], of_others[1]):.3f}")
        figures.common_neighbours({"test links": of_links[0], "non-links": of_others[0]})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    Both reach about 0.71, depending on your split. Nearly no non-link has a common neighbour, but over half of the test links have
    none either. Those pairs all tie at 0, and no weighting can part them. A learnt model has to earn its keep there.
    ///


    ## 4. Ranking answers

    A **knowledge graph** is a list of facts, each a triple *(head, relation, tail)*. UMLS has 135 kinds of biomedical thing and
    46 relations.
    """)
    return


@app.cell
def _():
    data = umls()
    print(len(data.train), "training,", len(data.val), "validation and", len(data.test), "test triples, such as")
    for triple in data.train[:4]:
        print("  ", data.in_words(triple))
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    We test a model with a **query** such as *(alga, isa, ?)*. It scores every entity as the tail, and we note the rank of the
    true one. Two things need care.

    1. **Other answers may be right too.** An alga is a plant, and also an organism. A **filtered** rank leaves out every other
       tail that is known to be true, from training, validation or test.
    2. **Scores may tie.** If the true tail won its ties, a model that always says 0 would be perfect. We count a tie as half,
       which gives the mean of the best and the worst rank that the tail could have.

    Say that B is the true tail, and that A is known to be true as well:

    | entity | A | **B** | C | D | E |
    |---|---|---|---|---|---|
    | score | 0.9 | **0.5** | 0.5 | 0.7 | 0.1 |
    | adds to the rank | filtered out | | 1/2 | 1 | 0 |

    B's rank is 1 + 1/2 + 1 = 2.5. Unfiltered, it would be 3.5. Over many queries, the **mean reciprocal rank** (MRR) is the mean of
    1 / rank, and **Hits@k** is the share of ranks that are at most $k$. The ranks 1, 2.5 and 10 give an MRR of
    (1 + 0.4 + 0.1) / 3 = 0.5, and a Hits@3 of 2/3. Papers usually rank heads as well, so their figures differ from ours.

    > **Pitfall: the query is a known triple too.** If you strike out all known tails and then read the true tail's score, it is gone.

    ### Exercise `ranking`


    /// details | Hint 1

    Do not sort: a sort breaks ties by position. Make a mask of each query's rivals, and count.
    ///


    /// details | Hint 2

    A dict from (head, relation) to a set of tails makes the filter quick. Setting a score to 0, or even to -1e9, does not leave it out.
    ///
    """)
    return


@app.cell
def _():
    def filtered_ranks(
        scores: torch.Tensor, queries: torch.Tensor, known: torch.Tensor
    ) -> torch.Tensor:
        """Returns (Q,) floats: the rank of each query's true tail among its rivals.

        queries: (Q, 3) long, Q >= 1, with rows (head, relation, tail). Several may share a head and
        a relation.
        scores: (Q, n) float32: scores[i, e] is the score of entity e as the tail of query i. Higher is
        better. A score is any finite number, however large or small.
        known: (K, 3) long: true triples, in any order. K may be 0, and rows may repeat. A query may be
        among them, or not.

        The rivals of (h, r, t) are all entities e, h included, except t and those for which (h, r, e)
        is in `known`. Scores tie only if they are exactly equal.

            rank = 1 + (rivals that score higher than t) + (rivals that tie with t) / 2

        CPU time per call: 5 s, up to UMLS's size (Q = 661, n = 135, K = 6,529).
        """
        # YOUR CODE HERE
        raise NotImplementedError()


    def mrr_and_hits(ranks: torch.Tensor, k: int) -> tuple[float, float]:
        """Returns two numbers: the mean of 1 / rank, and the share of the ranks that are at most k.

        ranks: (Q,) float32, Q >= 1, each at least 1 and not always whole. k is at least 1.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("ranking", filtered_ranks, mrr_and_hits)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** One model gives everything the same score. Another ignores the head, and scores a tail by how often it
    follows the relation in training. What MRR will each get?
    """)
    return


@app.cell
def _():
    def report(name, scores):
        line = f"{name:<15}"
        for kind, known in [("unfiltered", data.known[:0]), ("filtered", data.known)]:
            ranks = filtered_ranks(scores.clone(), data.test.clone(), known.clone())
            mrr, hits = mrr_and_hits(torch.as_tensor(ranks).float(), 10)
            line += f"   {kind}: MRR {float(mrr):.2f}, Hits@10 {float(hits):.2f}"
        print(line)


    if ready("ranking"):
        report("constant", torch.zeros(661, 135))
        report("frequent tails", experiments.tail_frequencies())
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The constant gets 0.02, as it deserves. Counting tails gets a filtered MRR of 0.67 without a look at the head, and that is the
    figure for a learnt model to beat. Unfiltered it gets only 0.18, because a query in UMLS has many right answers.
    ///


    ### Written question (5 points)

    A paper reports a filtered MRR of 0.97. Its code computes a rank as 1 plus the number of rivals that score strictly higher,
    and its model ends in a ReLU. How could a useless model get that figure? What would you look at to find out, and what rank would
    our rule give if the true tail and its 100 rivals all scored 0?
    """)
    return


@app.cell
def written_perfect_ties():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 5. TransE and DistMult

    Both models learn a vector for each entity and each relation. **TransE** treats a relation as a step, which should lead from the
    head to the tail. **DistMult** treats it as a weight for each position of a dot product:

    $$\text{TransE: } 4 - \lVert h + r - t \rVert_2 \qquad\qquad \text{DistMult: } \sum_i h_i\, r_i\, t_i$$

    The **margin** of 4 changes no rank. It lets training read a positive score as "true" and a negative one as "false".
    With $h = (1, 2)$, $r = (3, 1)$ and $t = (1, -1)$:

    | model | by position | score |
    |---|---|---|
    | TransE | $h + r - t = (3, 4)$ | 4 - 5 = -1 |
    | DistMult | the products are $(3, -2)$ | 1 |

    ### Exercise `triple_scores`


    /// details | Hint 1

    Indexing a table with a vector of numbers picks those rows, and gradients flow back through it. You need no loop, and with one
    the training below is far slower.
    ///


    /// details | Hint 2

    A norm or a sum without `dim` runs over the whole batch.
    ///
    """)
    return


@app.cell
def _():
    def transe(entities: torch.Tensor, relations: torch.Tensor, triples: torch.Tensor) -> torch.Tensor:
        """Returns a tensor (T,): 4 - ||h + r - t|| for each triple, with the Euclidean norm.

        entities: (n, d) float32, and relations: (R, d) float32: one embedding in each row, d >= 1.
        triples: (T, 3) long, T >= 1, with rows (head, relation, tail). h, r and t are their embeddings,
        as they are given: nothing is normalised. A head may be its own tail, and rows may repeat.
        Gradients must reach entities and relations. They are not tested where h + r equals t.
        torch_geometric is barred. CPU time per call: 5 s, for up to 6,529 triples and d = 32.
        """
        # YOUR CODE HERE
        raise NotImplementedError()


    def distmult(
        entities: torch.Tensor, relations: torch.Tensor, triples: torch.Tensor
    ) -> torch.Tensor:
        """Returns a tensor (T,): the sum of h[i] * r[i] * t[i] over the d positions, for each triple.

        The arguments, gradients and limits are as for `transe`.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("triple_scores", transe, distmult)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    We train both on UMLS, with 32 numbers per vector. Each true triple should score above 0, and copies of it with a random tail below.

    **Predict, then run.** Will they beat the count of frequent tails? And most facts hold one way only: an alga is a plant, but
    a plant is not an alga. Will both models score such a fact above its reverse?
    """)
    return


@app.cell
def _():
    if ready("ranking", "triple_scores"):
        models = {"TransE": experiments.fit(transe), "DistMult": experiments.fit(distmult)}
        for model_name, model in models.items():
            report(model_name, experiments.tail_scores(model))
        figures.directions(models, experiments.one_way_triples())
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    After this short training DistMult has a filtered MRR of about 0.73, and TransE of about 0.65. Counting got 0.67, so always report
    a baseline. TransE does put more true tails among the first ten than counting does.

    The figure shows the 533 test facts whose reverse is not known. TransE prefers the true direction for about 95% of them. DistMult's
    points all lie on the diagonal, and no amount of training would move them. Its good MRR does not show that.
    ///


    ### Written question (5 points)

    *sibling of* is symmetric: it holds both ways or not at all. *parent of* never holds both ways. Show from the formulas which of the two
    DistMult cannot express, and which TransE cannot fit exactly (with $h + r = t$ for every true triple) while it keeps different people
    apart. What does an exact fit force on two children of one parent?
    """)
    return


@app.cell
def written_cannot_express():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 6. Messages along typed edges

    TransE and DistMult look each entity up in a table. A GNN computes an entity's vector from its neighbours, but "treats" and "causes"
    should not send the same message. The **relational GCN** (R-GCN) has a matrix for each relation. With $N_r(i)$ for the nodes that send
    to $i$ along edges of type $r$:

    $$h_i = x_i W_{\text{root}} + b + \sum_r \Big( \frac{1}{|N_r(i)|} \sum_{j \in N_r(i)} x_j \Big) W_r$$

    Each relation takes **its own mean**, so that a rare one is not drowned by a common one. Take a node that holds 1, with
    $W_{\text{root}} = 2$ and $b = 0$:

    | relation | its senders hold | their mean | $W_r$ | adds |
    |---|---|---|---|---|
    | 0 | 2, 4, 6 | 4 | 1 | 4 |
    | 1 | 5 | 5 | -1 | -5 |
    | 2 | none | 0 | 3 | 0 |

    Its new value is 2 + 4 - 5 + 0 = 1.

    > **Pitfall: `total[receivers] += messages`** keeps only one message for a node that is listed twice. `index_add` keeps them all.

    ### Exercise `rgcn_layer`


    /// details | Hint 1

    A loop over the relations is fine. In each round, mask the edges of that type, and do what a mean layer does.
    ///


    /// details | Hint 2

    Most nodes have no edge of most types. What does your mean give for them? The root term and the bias stay outside the loop.
    ///
    """)
    return


@app.cell
def _():
    from torch import nn


    class RGCNLayer(nn.Module):
        """A relational GCN layer. Equals PyG's RGCNConv under the same weights.

            out[i] = x[i] @ root + bias + the sum over relations r of
                     (mean of x[j] over the edges j -> i of type r) @ weight[r]

        The mean over no edges is zero. There is no added edge, activation or dropout.
        The three parameters are made for you: keep them as they are, and add none.
        Gradients must reach x and every parameter. torch_geometric is barred.
        """

        def __init__(self, d_in: int, d_out: int, num_relations: int) -> None:
            super().__init__()
            self.weight = nn.Parameter(torch.randn(num_relations, d_in, d_out) / d_in**0.5)
            self.root = nn.Parameter(torch.randn(d_in, d_out) / d_in**0.5)
            self.bias = nn.Parameter(torch.zeros(d_out))

        def forward(
            self, x: torch.Tensor, edge_index: torch.Tensor, edge_type: torch.Tensor
        ) -> torch.Tensor:
            """Returns (n, d_out). One layer is used on many graphs.

            x: (n, d_in) float, n >= 1.
            edge_index: (2, E) long, senders in row 0 and receivers in row 1, in any order. An edge need
                not have its reverse, and may be a loop. Two nodes may be joined by several edges, of
                different types. Any node, the last one too, may have no incoming edge, and E may be 0.
            edge_type: (E,) long, from 0 to num_relations - 1. A relation may have no edge.
            CPU time per call: 5 s, on UMLS (135 nodes, 46 relations, E = 5,216) and on Cora (2,708
            nodes, 3 relations, E = 10,556), with d_in and d_out up to 8.
            """
            # YOUR CODE HERE
            raise NotImplementedError()
    return


@app.cell
def _():
    check("rgcn_layer", RGCNLayer)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** We give all 135 entities of UMLS the same feature, and apply one untrained layer. How many different outputs
    are there if all edges have one type? And with their real types?
    """)
    return


@app.cell
def _():
    if ready("rgcn_layer"):
        torch.manual_seed(0)
        layer = RGCNLayer(1, 8, 46)
        for label, types in [("one type", 0 * data.graph.edge_type), ("46 types", data.graph.edge_type)]:
            out = layer(torch.ones(135, 1), data.graph.edge_index.clone(), types.clone())
            print(f"{label}: {experiments.count_different(out.detach())} different outputs")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    A mean of ones is 1, so with one type a node learns only whether any edge arrives: 2 outputs. With types it learns *which* relations
    arrive, and that makes 91.

    The price is a matrix for each relation, and 10 of the 46 have fewer than ten training triples to learn theirs from. The R-GCN paper
    therefore builds all matrices from a few shared ones. To predict links, it feeds the layer's outputs to DistMult. As in section 2,
    only training triples may carry messages.
    ///


    ## Summary

    | Tool | Does | Watch for |
    |---|---|---|
    | node2vec's step | steers a walk by $p$ and $q$ | the first step |
    | a split of links | hides the answers | reverses left behind |
    | common neighbours, Adamic-Adar | score without learning | pairs that share no neighbour |
    | filtered MRR, Hits@k | judge a ranking | ties, and other right answers |
    | TransE | steps from head to tail | symmetric and one-to-many relations |
    | DistMult | weighs a dot product | relations that hold one way |
    | R-GCN | takes a mean for each relation | rare relations |

    Before you hand in, save this notebook and run `pytest` in its folder.
    """)
    return


if __name__ == "__main__":
    app.run()

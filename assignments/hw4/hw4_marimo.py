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
    # Homework 4: when does the graph help?

    On Cora a GCN beats a model that ignores the edges by a wide margin. On your data it may not. By the end of this
    homework you can

    - measure whether linked nodes are alike, and correct that measure for chance;
    - say when a GCN should beat an MLP, and when both should be held against plain guessing;
    - classify nodes that arrive after training;
    - learn embeddings from the edges alone, and get by with few labels.

    Each exercise has an answer cell, whose docstring is the whole contract, and a check cell that runs
    the public tests. You can answer in the exercise's `.py` file instead. Run the cells in order. The experiments use
    PyG's models, but your answers may not use PyG. No point depends on a download.
    """)
    return


@app.cell
def _():
    import torch
    from sklearn.linear_model import LogisticRegression
    from torch_geometric.nn import GCN

    from gnnkit import graphs
    from gnnkit.notebook import check, ready
    from gnnkit.sliders import sliders
    from hw4_support import figures, fitting, network, own_data, planted, study

    cora = graphs.cora()
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 1. Are neighbours alike?

    A GCN layer blends each node with its neighbours. If they are of its class, that averages noise away. If they are not,
    it averages the signal away. The tendency of like to link with like is **homophily**, and its simplest measure is

    $$h = \frac{\text{edges whose ends have the same class}}{\text{edges}}$$

    Real data has nodes without a label, marked -1. An edge that touches one says nothing either way, so it is left out.

    ### Exercise `edge_homophily`


    /// details | Hint 1

    A tensor of node numbers can index `y`. What shape does the result have?
    ///


    /// details | Hint 2

    Every edge is listed twice. Does that change a share? And is an edge between two unlabelled nodes "alike"?
    ///
    """)
    return


@app.cell
def _():
    def edge_homophily(edge_index: torch.Tensor, y: torch.Tensor) -> float:
        """The share of edges whose two ends have the same class.

        edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
        y: (n,) long: a class from 0 up, or -1 for a node without a label. Class numbers may have
        gaps, and nodes may be isolated.
        An edge with an unlabelled end is left out altogether; at least one edge is always left.
        Returns one number from 0 to 1, not rounded: a float, or a tensor that holds one.
        torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes and 10,556 columns.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("edge_homophily", edge_homophily)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** We shuffle Cora's labels, so that the edges say nothing about them. What is $h$ then? And what
    if the only labels are "in the smallest subject" and "not in it", shuffled too?
    """)
    return


@app.cell
def _():
    shuffled = cora.y[torch.randperm(cora.num_nodes, generator=torch.Generator().manual_seed(0))]
    labellings = {
        "Cora's subjects": cora.y,
        "shuffled": shuffled,
        "smallest subject or not, shuffled": (shuffled == cora.y.bincount().argmin()).long(),
    }
    if ready("edge_homophily"):
        for name, y in labellings.items():
            print(f"{name:>34}: h = {float(edge_homophily(cora.edge_index.clone(), y.clone())):.3f}")
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    > **Pitfall: a high $h$ can be pure chance.** The last labelling is noise, yet it scores higher than the real one.
    > When one class holds nearly all nodes, nearly all edges join two of its members.

    ## 2. More alike than chance?

    Cut every edge in the middle, and join the loose ends at random. Let $p_c$ be the share of all ends that belong to class
    $c$: the sum of its nodes' degrees, over the sum of all degrees. A new edge has both ends in $c$ with probability $p_c^2$,
    so chance alone gives a homophily of $S$. **Adjusted homophily** is how far the graph gets from there towards 1:

    $$S = \sum_c p_c^2, \qquad h_{adj} = \frac{h - S}{1 - S}$$

    It is 0 for chance, 1 if every edge stays within a class, and negative where opposites attract.

    ### Exercise `adjusted_homophily`


    /// details | Hint 1

    A hub has more loose ends than a leaf, so $p_c$ is not the share of *nodes*. Check that your shares add up to 1.
    ///


    /// details | Hint 2

    On the path a–b–c–d with classes 0, 0, 1, 1: $h = 2/3$, $S = 1/2$, and the result is $1/3$. Attaching an unlabelled node
    to a must change nothing.
    ///
    """)
    return


@app.cell
def _():
    def adjusted_homophily(edge_index: torch.Tensor, y: torch.Tensor, h: float) -> float:
        """(h - S) / (1 - S), where S is the sum over classes of (its share of the total degree)^2.

        edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
        y: (n,) long: a class from 0 up, or -1 for a node without a label. Class numbers may have
        gaps, and nodes may be isolated.
        h: this graph's edge homophily, as a float.
        An edge with an unlabelled end is left out altogether: it adds to the degree of neither end.
        The edges that are left touch at least two classes, so S < 1.
        Returns one number, which may be negative, not rounded: a float, or a tensor that holds one.
        torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes and 10,556 columns.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("adjusted_homophily", adjusted_homophily)
    return


@app.cell
def _():
    def both_measures(edge_index, y):
        h = float(edge_homophily(edge_index.clone(), y.clone()))
        return h, float(adjusted_homophily(edge_index.clone(), y.clone(), h))


    def adjusted(graph):
        return both_measures(graph.edge_index, graph.y)[1]


    def caption(graph):
        return "h = {:.2f}, adjusted = {:.2f}".format(*both_measures(graph.edge_index, graph.y))


    if ready("edge_homophily", "adjusted_homophily"):
        for name_2, y_2 in labellings.items():
            print("{:>34}: h = {:.3f}, adjusted = {:+.3f}".format(name_2, *both_measures(cora.edge_index, y_2)))
        figures.villages((12, 12, 12), [0.0, 0.35, 0.9], caption)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    Colours are classes, and edges between classes are red. With the slider, find the $h$ at which the adjusted value is 0.
    Why is it there?
    """)
    return


@app.cell
def _():
    if ready("edge_homophily", "adjusted_homophily"):

        def show_village(share):
            figures.villages((12, 12, 12), [share], caption)

        sliders(show_village, share=([k / 20 for k in range(21)], 0.6))
    sliders_13, figure_13 = take_sliders()
    return


@app.cell(hide_code=True)
def _():
    figure_13(sliders_13)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 3. Gain against homophily

    What the graph is worth is the **gain**: a GCN's test accuracy minus that of an MLP, which gets the same features and no
    edges. Both have 64 hidden units. The features are reduced to 128 columns and standardised, the labels are split 50/25/25,
    and results are means over seeds. Beside them stands the **majority baseline**: always guess the commonest class.

    To vary homophily and nothing else, we keep Cora's papers and draw new edges. Some share of them stays within a subject.
    The others lead either to *any other class*, or always to *the next class*: 0 to 1, 1 to 2, and so on round.

    **Predict, then run** (about 10 seconds). Can the gain be negative? Two graphs have no edge within a class at all.
    Will they do equally badly?
    """)
    return


@app.cell
def _():
    series, real = {}, []
    if ready("edge_homophily", "adjusted_homophily"):
        papers = network.cora()
        shares, kinds = [0, 0.33, 0.67, 1], ["any other class", "the next class"]
        rewired = [planted.rewired(papers, share, kind) for kind in kinds for share in shares]
        outcomes = study.run([papers, *rewired], seeds=2, epochs=50, cache=False, progress=False)
        real, series = outcomes[:1], {kinds[0]: outcomes[1:5], kinds[1]: outcomes[5:]}
        print(study.table(outcomes, [adjusted(each.network) for each in outcomes]))
        figures.gains(series, real, adjusted)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    Where the other edges lead anywhere, the gain rises with homophily, and starts far below zero: a GCN cannot switch its
    neighbours off, so they drown a node's own features. Where they lead to the next class, the GCN is ahead even with no edge
    inside a class. **Low homophily need not mean useless neighbours.** What counts is whether the classes have different
    *kinds* of neighbourhood, and homophily is only the commonest way of having them.
    ///


    ### Written question (5 points)

    On a marketplace, nearly every edge joins a buyer and a seller, in equal numbers. You want to tell the two apart. What is the
    adjusted homophily, roughly? A colleague concludes that the graph is useless. Answer them, and name two baselines that you would report.
    """)
    return


@app.cell
def written_low_homophily():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Optional: six real graphs

    Set `RUN_STUDY = True` to add these to the picture. The first run downloads five of them and takes some minutes. Files and
    results are cached, so you can interrupt it and go on later. A graph that cannot be fetched is skipped, with a message.

    | Graph | Nodes, and what links them | Label | Credit |
    |---|---|---|---|
    | Cora | papers, citations | subject | McCallum et al.; Sen et al. |
    | LastFM Asia | listeners, mutual follows | country | Rozemberczki and Sarkar, via SNAP |
    | Facebook pages | pages, mutual likes | kind of page | Rozemberczki, Allen and Sarkar, via SNAP |
    | Twitch EN | streamers, friendships | mature content | Rozemberczki, Allen and Sarkar, via SNAP |
    | Deezer Europe | listeners, mutual follows | gender | Rozemberczki and Sarkar, via SNAP |
    | Penn94 | students, friendships | gender, missing for some | Traud, Mucha and Porter |

    **Predict first:** for which of these labels are neighbours alike? Then compare each model with the majority column, too.
    """)
    return


@app.cell
def _():
    RUN_STUDY = False

    if RUN_STUDY and ready("edge_homophily", "adjusted_homophily"):
        real_2 = study.run(study.SIX_GRAPHS)
        print(study.table(real_2, [adjusted(each.network) for each in real_2]))
        figures.gains(series, real_2, adjusted)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 4. Nodes that arrive later

    So far the test nodes were in the graph during training, with only their labels held back. That is **transductive**
    learning. But a GCN's weights belong to features, not to nodes, so it also runs on nodes that it has never seen:
    it is **inductive**. To test that honestly, the newcomers must be absent in training: their features, labels and edges.

    ### Exercise `hide_nodes`


    /// details | Hint 1

    Hide node 1 of the path 0–1–2–3. Which edge is left, and which rows of the new `x` does it join?
    ///


    /// details | Hint 2

    Make a table with one entry per old node that holds its new number. A whole `edge_index` can be looked up in it at once.
    ///
    """)
    return


@app.cell
def _():
    def hide_nodes(
        x: torch.Tensor, edge_index: torch.Tensor, y: torch.Tensor, hidden: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """The graph as it would be if the hidden nodes did not exist.

        x: (n, d) float. y: (n,) long, where -1 is a label like any other. hidden: (n,) bool.
        edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
        Returns (x, edge_index, y) for the m nodes that are not hidden, of shapes (m, d), (2, E')
        and (m,). All of those nodes stay, even if isolated. They keep their order, and are numbered
        from 0 to m - 1. The edges are those between two of them, as integers, in both directions
        and in any order. m is at least 1; E' may be 0; it may be that no node is hidden.
        torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes and 10,556 columns.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("hide_nodes", hide_nodes)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    > **Pitfall: stale node numbers.** Removing a row of `x` moves all later rows up. Edges that keep their old numbers
    > then join the wrong nodes, and only the highest numbers raise an error.

    ### Exercise `classify_new`

    The newcomers have arrived, and the graph is whole again. Classify them with the model as it is.


    /// details | Hint

    What must the model see to classify one node? And what has to be switched off for two calls to agree?
    ///
    """)
    return


@app.cell
def _():
    from torch import nn


    def classify_new(
        model: nn.Module, x: torch.Tensor, edge_index: torch.Tensor, new: torch.Tensor
    ) -> torch.Tensor:
        """Classifies nodes that joined the graph after the model was trained.

        model: model(x, edge_index) gives (n, C) scores, the highest for the likeliest class, without
        ties. It has dropout, and may arrive in training mode. Predict in evaluation mode, and do not
        change its weights. You may leave it in either mode.
        x: (n, d) float, and edge_index: (2, E) long, are the whole graph: old nodes and new.
        new: (n,) bool, true for k >= 1 nodes, which may be isolated.
        Returns (k,) integers: each new node's class, in the order of the nodes, from all that the
        model can see in the whole graph.
        torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("classify_new", classify_new)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    **Predict, then run.** We hide 30% of Cora, which also costs some of the 140 training labels, and about half of the edges.
    A GCN that sees the whole graph gets about 0.79. How much of that is left for the newcomers?
    """)
    return


@app.cell
def _():
    if ready("hide_nodes", "classify_new"):
        torch.manual_seed(0)
        new = torch.randperm(cora.num_nodes) < 0.3 * cora.num_nodes

        def old_graph(labelled):
            y_2 = cora.y.where(labelled, -1)
            x, edges, y_2 = map(torch.as_tensor, hide_nodes(cora.x.clone(), cora.edge_index.clone(), y_2, new.clone()))
            return (x.float(), edges.long()), y_2.long()

        (inputs, taught), (_, checked) = old_graph(cora.train_mask), old_graph(cora.val_mask)
        print(f"Trained on {len(taught):,} nodes and {inputs[1].shape[1] // 2:,} edges, with {(taught >= 0).sum()} labels.")
        model = fitting.fit(GCN(1433, 16, 2, 7, dropout=0.5), inputs, taught, checked)

        def accuracy(edge_index):
            guesses = classify_new(model, cora.x.clone(), edge_index.clone(), new.clone())
            return (torch.as_tensor(guesses) == cora.y[new]).float().mean().item()

        figures.bars({
            "newcomers, with their edges": accuracy(cora.edge_index),
            "newcomers, before any edge": accuracy(cora.edge_index[:, :0]),
            "the largest class": cora.y[new].bincount().max().item() / new.sum().item(),
        })
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    Little is lost: about 0.75 is typical, with no retraining. The second bar is the **cold start**: a newcomer without links
    has only its own features. A method that learns one vector per node, as node2vec does, has no vector for a newcomer at all.
    ///


    ## 5. Learning without labels

    Labels are scarce, but edges are plenty, and they can be the teacher. A GCN **encoder** gives each node an embedding $z_v$.
    A **decoder** without weights guesses that $u$ and $v$ are linked with probability $\sigma(z_u \cdot z_v)$. We reward high
    guesses on edges, and low ones on a set $N$ of pairs that are not linked:

    $$L = -\frac{1}{|E|} \sum_{(u,v) \in E} \ln \sigma(z_u \cdot z_v) \;-\; \frac{ 1 }{|N|} \sum_{(u,v) \in N} \ln\big(1 - \sigma(z_u \cdot z_v)\big)$$

    Cora has 5,278 edges and 3.7 million other pairs, so $N$ is a sample. This is called **negative sampling**.

    ### Exercise `non_edges`


    /// details | Hint 1

    Draw any pair, and throw it back if it will not do. There are two reasons why it might not. Draw *both* ends anew, or some pairs
    become likelier than others.
    ///


    /// details | Hint 2

    A Python `set` of tuples is quick to search, but call `.tolist()` first: a tensor is never found in one.
    ///
    """)
    return


@app.cell
def _():
    def sample_non_edges(
        edge_index: torch.Tensor, num_nodes: int, num_samples: int, seed: int
    ) -> torch.Tensor:
        """Draws pairs of nodes that are not linked.

        edge_index: (2, E) long: every edge in both directions, in any order, without loops or repeats.
        E may be 0, any node may be isolated, and up to three quarters of all pairs may be linked.
        Returns exactly (2, num_samples) integers. Each column holds two different nodes, in either
        order, with no edge between them, and every such pair is equally likely. A pair may come up
        again, but need not: num_samples is at least 1, and at most the number of such pairs.
        The same seed gives the same result, and another seed another. Any random generator will do.
        torch_geometric is barred. CPU time per call: 15 s, for up to 4,000 pairs and 2,708 nodes.
        """
        # YOUR CODE HERE
        raise NotImplementedError()
    return


@app.cell
def _():
    check("non_edges", sample_non_edges)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ### Exercise `link_loss`


    /// details | Hint 1

    You need one score per column, not a matrix of them. With all embeddings zero, the loss is $2 \ln 2$.
    ///


    /// details | Hint 2

    In float32, $\sigma(20)$ is exactly 1. torch has functions that take the sigmoid and the logarithm in one step.
    ///
    """)
    return


@app.cell
def _():
    class LinkLoss(nn.Module):
        """How badly dot products tell edges from non-edges. Built as LinkLoss(); has no parameters."""

        def forward(
            self, z: torch.Tensor, edges: torch.Tensor, non_edges: torch.Tensor
        ) -> torch.Tensor:
            """mean over edges of -ln sigmoid(s)  +  w * mean over non_edges of -ln(1 - sigmoid(s)).

            The weight w is 1.
            z: (n, d) float32: one embedding per node. A pair's score s is the dot product of its two.
            edges: (2, P) long, and non_edges: (2, Q) long, with P and Q at least 1 and not always
            equal. Every column counts once, as it is given, even if it repeats another.
            Returns a tensor of one number, through which gradients reach z.
            The value must be exact while all scores lie between -5 and 5; a guard of up to 1e-6 inside
            a logarithm is fine. For scores up to 200 in size, loss and gradients need only be finite.
            torch_geometric is barred. CPU time per call: 5 s, on up to 2,708 nodes and 10,556 pairs.
            """

            # YOUR CODE HERE
            raise NotImplementedError()
    return


@app.cell
def _():
    check("link_loss", LinkLoss)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    We train an encoder with layers of 128 and 64 units for 100 epochs, and show it no label. Then we freeze it, and fit a
    logistic regression to the embeddings of the 140 training nodes: a **linear probe**.

    **Predict, then run.** Will the seven subjects form clusters? Where will the probe land, between the words alone and the 0.79 of
    a GCN trained on the labels?
    """)
    return


@app.cell
def _():
    if ready("non_edges", "link_loss"):
        torch.manual_seed(0)
        encoder, loss = GCN(1433, 128, 2, 64), LinkLoss()
        words = cora.x.to_sparse()  # 99% of the entries are 0, and skipping them is quicker
        samples = [sample_non_edges(cora.edge_index.clone(), cora.num_nodes, 4000, seed) for seed in range(10)]
        samples = [torch.stack([torch.as_tensor(row) for row in each]).long() for each in samples]

        def objective(epoch):
            return loss(encoder(words, cora.edge_index), cora.edge_index.clone(), samples[epoch % 10].clone())

        views = {"words": cora.x, "untrained encoder": encoder(cora.x, cora.edge_index).detach()}
        history = list(fitting.descend(encoder, objective, 100))
        views["trained on edges"] = encoder(cora.x, cora.edge_index).detach()
        print(f"The loss went from {history[0]:.2f} to {history[-1]:.2f}.")

        def probe(z):
            classifier = LogisticRegression(max_iter=1000).fit(z[cora.train_mask], cora.y[cora.train_mask])
            return classifier.score(z[cora.test_mask], cora.y[cora.test_mask])

        figures.embeddings({f"{name_2}: probe {probe(z):.2f}": z for name_2, z in views.items()}, cora.y)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    /// details | What happened

    The colours are the subjects, which the encoder never saw. It has pulled linked papers together, and since Cora is homophilous,
    that gathers the subjects too. The probe gets 0.65 to 0.7, give or take a few points; node2vec is reported at about 0.65. The middle panel is the
    control: the same layers with random weights form no clear clusters. (t-SNE keeps near points near, but the distances between its clusters
    mean little.)
    ///


    ### Written question (5 points)

    What would the encoder learn if the loss had no term for non-edges? And with both terms, would you expect the probe to work as well
    for a label whose adjusted homophily is near 0?
    """)
    return


@app.cell
def written_why_negatives():
    mo.md(r"""
    YOUR ANSWER HERE
    """)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## 6. Your own social data

    Say you have accounts, who follows whom, and a few hundred labels.

    1. **Check homophily first.** It takes seconds, and needs only edges with a label at both ends. Label some linked pairs on purpose:
       a few accounts picked at random will hardly ever be neighbours.
    2. **Run the baselines.** If the GCN beats neither the MLP nor the majority class, the edges are not paying their way.
    3. **Few labels?** Learn embeddings from all the edges, and spend the labels on a linear probe.
    4. **New accounts every day?** Use features that a new account has, and test by hiding the newest accounts, not random ones.
    5. **Mind what edges reveal.** Homophily lets a model infer what people chose not to state. Ask whether you should.

    To put your graph in the picture, name two text files below. Headers are optional; commas, semicolons, tabs or spaces part the columns.

    | File | One row | Notes |
    |---|---|---|
    | edges | `ann,bob` | direction, repeats and loops are dropped |
    | labels | `ann,jazz` | a node that is not listed has no label |
    | features, if you have any | `{"ann": ["piano", "vinyl"]}` | one JSON object, with a list of tags per node |

    Without features, the GCN describes a node by who its neighbours are, and the MLP has nothing to go on, so the majority baseline takes its
    place. Such a gain is larger, and is drawn hollow. Read the printed summary before you trust a result; `help(own_data.read)` lists the options.
    """)
    return


@app.cell
def _():
    MY_EDGES, MY_LABELS, MY_FEATURES = None, None, None  # such as "follows.csv", "labels.csv", None

    if MY_EDGES and MY_LABELS and ready("edge_homophily", "adjusted_homophily"):
        mine = own_data.read(MY_EDGES, MY_LABELS, MY_FEATURES)
        print(mine)
        if results := study.run(mine):
            print(caption(mine), study.table(results, [adjusted(mine)]), sep="\n")
            figures.gains(series, real_2 + results, adjusted)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## Summary

    | Question | Tool | Beware |
    |---|---|---|
    | Are neighbours alike? | adjusted homophily | plain $h$ is high whenever one class dominates |
    | Does the graph help? | GCN minus MLP, and the majority class | unlike neighbours can still be telling |
    | Will it work on new nodes? | hide them, train, then put them back | renumber the edges; expect a cold start |
    | Too few labels? | edges against non-edges, then a probe | it keeps only what predicts links |

    Before you hand in, save this notebook and run `pytest` in its folder.
    """)
    return


if __name__ == "__main__":
    app.run()

import torch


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

import torch


def build_masks(
    num_nodes: int,
    labelled_fraction: float = 0.2,  # {{ fraction }}
    seed: int = 52,
) -> tuple[torch.Tensor, torch.Tensor]:
    """Chooses the nodes whose labels a model may see.

    Returns (labelled, unlabelled): boolean masks of shape (num_nodes,), each the other's opposite.
    Exactly int(labelled_fraction * num_nodes) nodes are labelled, drawn uniformly at random.
    The draw depends on the arguments alone: the same seed gives the same masks, and another
    seed others. Any random generator will do. Keep the defaults, {{ fraction }} and 52.
    CPU time per call: 5 s, on up to 2,708 nodes.
    """
    ### BEGIN SOLUTION
    generator = torch.Generator().manual_seed(seed)
    order = torch.randperm(num_nodes, generator=generator)
    count = int(labelled_fraction * num_nodes)
    labelled = torch.zeros(num_nodes, dtype=torch.bool)
    labelled[order[:count]] = True
    unlabelled = ~labelled
    masks = labelled, unlabelled
    return masks
    ### END SOLUTION

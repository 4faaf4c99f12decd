import torch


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
    ### BEGIN SOLUTION
    generator = torch.Generator().manual_seed(seed)

    def draw(allowed: torch.Tensor, count: int) -> torch.Tensor:
        nodes = allowed.nonzero().flatten()
        order = torch.randperm(len(nodes), generator=generator)
        chosen = torch.zeros_like(allowed)
        chosen[nodes[order[:count]]] = True
        return chosen

    has_label = y >= 0
    classes = y[has_label].unique()
    train = torch.zeros_like(has_label)
    for label in classes:
        members = y == label
        train |= draw(members, train_per_class)
    for_val = has_label & ~train
    val = draw(for_val, num_val)
    for_test = for_val & ~val
    test = draw(for_test, num_test)
    masks = train, val, test
    return masks
    ### END SOLUTION

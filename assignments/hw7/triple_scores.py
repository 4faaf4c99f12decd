import torch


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

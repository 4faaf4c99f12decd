import torch


def transe(entities: torch.Tensor, relations: torch.Tensor, triples: torch.Tensor) -> torch.Tensor:
    """Returns a tensor (T,): {{ margin }} - ||h + r - t|| for each triple, with the Euclidean norm.

    entities: (n, d) float32, and relations: (R, d) float32: one embedding in each row, d >= 1.
    triples: (T, 3) long, T >= 1, with rows (head, relation, tail). h, r and t are their embeddings,
    as they are given: nothing is normalised. A head may be its own tail, and rows may repeat.
    Gradients must reach entities and relations. They are not tested where h + r equals t.
    torch_geometric is barred. CPU time per call: 5 s, for up to 6,529 triples and d = 32.
    """
    ### BEGIN SOLUTION
    margin = 4  # {{ margin }}
    start = entities[triples[:, 0]]
    shift = relations[triples[:, 1]]
    end = entities[triples[:, 2]]
    gap = start + shift - end
    distance = gap.norm(dim=1)
    return margin - distance
    ### END SOLUTION


def distmult(
    entities: torch.Tensor, relations: torch.Tensor, triples: torch.Tensor
) -> torch.Tensor:
    """Returns a tensor (T,): the sum of h[i] * r[i] * t[i] over the d positions, for each triple.

    The arguments, gradients and limits are as for `transe`.
    """
    ### BEGIN SOLUTION
    h = entities[triples[:, 0]]
    r = relations[triples[:, 1]]
    t = entities[triples[:, 2]]
    products = h * r * t
    total = products.sum(dim=1)
    return total
    ### END SOLUTION

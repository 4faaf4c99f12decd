import torch
from torch.nn import functional as F

# %% mistake: margin-forgotten cost=0.2
# TransE's score is minus the distance, without the number that it is taken from.
# - margin - distance
# + margin * 0 - distance

# %% mistake: distance-squared cost=0.25
# TransE's distance is squared: the square root is missing.
# - return margin
# + distance = distance**2
# + return margin

# %% mistake: manhattan-norm cost=0.2
# TransE uses the sum of absolute values. The norm should be the Euclidean one.
# - .norm(
# + .norm(p=1,

# %% mistake: sign-flipped cost=0.25
# TransE's score grows with the distance. A triple that fits should score higher.
# - margin - distance
# + margin * -1 + distance

# %% mistake: sign-flipped
# - - distance
# + + distance

# %% mistake: sign-flipped
# - margin - distance
# + margin * 0 + distance

# %% mistake: translated-backwards cost=0.25
# TransE moves from the tail to the head. h + r should land on t.
# - + shift
# + - shift

# %% mistake: transe-normalised cost=0.2
# TransE scales embeddings to length 1. The paper and PyG do; here they are used as given.
# - start =
# + entities = F.normalize(entities)
# + start =

# %% mistake: transe-normalised
# - start =
# + entities, relations = F.normalize(entities), F.normalize(relations)
# + start =

# %% mistake: distmult-mean cost=0.2
# DistMult's products are averaged, not added up.
# - products.sum
# + products.mean

# %% mistake: distmult-sigmoid cost=0.2
# DistMult's score goes through a sigmoid. That belongs to the loss.
# - return total
# + return total.sigmoid()

# %% mistake: distmult-without-relation cost=0.4
# DistMult ignores the relation, which leaves a plain dot product.
# - h * r * t
# + h * t

# %% mistake: extra-axis cost=0.15
# The scores have the shape (T, 1). They should have the shape (T,).
# - gap.norm(dim=1)
# + gap.norm(dim=1)[:, None]

# %% mistake: extra-axis
# - products.sum(dim=1)
# + products.sum(dim=1)[:, None]

# %% mistake: extra-axis
# - gap.norm(dim=1)
# + gap.norm(dim=1)[:, None]
# - products.sum(dim=1)
# + products.sum(dim=1)[:, None]

# %% mistake: no-gradient cost=0.3
# No gradient reaches the embeddings. NumPy, .item(), .detach() and torch.tensor(...) all cut it off.
# - gap = start
# + start, shift, end = start.detach(), shift.detach(), end.detach()
# + gap = start
# - products = h
# + h, r, t = h.detach(), r.detach(), t.detach()
# + products = h

# %% mistake: no-gradient
# - gap = start
# + start, shift, end = start.detach(), shift.detach(), end.detach()
# + gap = start

# %% mistake: no-gradient
# - products = h
# + h, r, t = h.detach(), r.detach(), t.detach()
# + products = h

# %% mistake: transe-one-number cost=0.3
# TransE takes one norm over all triples together. Say along which axis.
# - gap.norm(dim=1)
# + gap.norm()

# %% mistake: distmult-one-number cost=0.3
# DistMult adds up all triples together. Say along which axis.
# - products.sum(dim=1)
# + products.sum()

# %% mistake: transe-wrong-axis cost=0.25
# TransE's norm runs over the triples. It should run over each triple's d positions.
# - distance = gap
# + distance = gap.T

# %% mistake: distmult-wrong-axis cost=0.25
# DistMult's sum runs over the triples. It should run over each triple's d positions.
# - total = products
# + total = products.T

# %% mistake: relation-from-entities cost=0.35
# The relation's embedding is looked up in `entities`.
# - shift = relations
# + shift = entities
# - r = relations
# + r = entities

# %% mistake: relation-from-entities
# - shift = relations
# + shift = entities

# %% mistake: relation-from-entities
# - r = relations
# + r = entities

# %% mistake: tail-added cost=0.25
# TransE adds the tail. It should measure how far h + r is from it.
# - - end
# + + end

# %% mistake: transe-without-relation cost=0.4
# TransE ignores the relation.
# - + shift
# +

# %% mistake: distmult-adds cost=0.35
# DistMult adds embeddings. All three are multiplied.
# - h * r * t
# + (h + r) * t

# %% mistake: distmult-adds
# - h * r * t
# + h + r + t

# %% mistake: distmult-negated cost=0.2
# DistMult's score has the wrong sign.
# - total = products
# + total = -products

# %% mistake: distmult-head-twice cost=0.3
# DistMult uses the head in place of the tail.
# - t = entities[triples[:, 2]]
# + t = entities[triples[:, 0]]

# %% mistake: columns-misread cost=0.3
# The columns of `triples` are head, relation and tail, in that order.
# - margin =
# + triples = triples[:, [0, 2, 1]]
# + margin =
# - h = entities
# + triples = triples[:, [0, 2, 1]]
# + h = entities


# %% right: loops
def transe(entities, relations, triples):
    gaps = [torch.dist(entities[h] + relations[r], entities[t]) for h, r, t in triples.tolist()]
    return float("{{ margin }}") - torch.stack(gaps)


def distmult(entities, relations, triples):
    return torch.stack([(entities[h] * relations[r]) @ entities[t] for h, r, t in triples.tolist()])


# %% right: functional
def transe(E, R, T):
    h, r, t = T.unbind(1)
    moved = F.embedding(h, E) + F.embedding(r, R)
    return -F.pairwise_distance(moved, F.embedding(t, E)) + float("{{ margin }}")


def distmult(E, R, T):
    return torch.einsum("td,td,td->t", E[T[:, 0]], R[T[:, 1]], E[T[:, 2]])


# %% right: one-hot
def rows(table, index):
    return F.one_hot(index, len(table)).double() @ table.double()


def transe(entities, relations, triples):
    h, r, t = triples.T
    squares = (rows(entities, t) - rows(entities, h) - rows(relations, r)) ** 2
    return float("{{ margin }}") - (squares.sum(-1) + 1e-12).sqrt()


def distmult(entities, relations, triples):
    h, r, t = triples.T
    return torch.stack([rows(entities, h), rows(relations, r), rows(entities, t)]).prod(0).sum(-1)

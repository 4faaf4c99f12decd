import copy

import numpy as np
import torch
import torch.nn.functional as F

BETAS = float("{{ beta1 }}"), 0.999

# %% mistake: last-epoch-kept cost=0.3
# The model ends with the last epoch's weights. Update the best score, keep a real copy of its weights (state_dict() alone is none), and load it into `model` itself.
# - model.load_state_dict(best)
# + pass

# %% mistake: gradients-not-cleared cost=0.35
# Gradients are not cleared, so each step also uses those of all earlier epochs.
# - optimiser.zero_grad()
# + pass

# %% mistake: latest-among-equals cost=0.15
# Among epochs with the same validation accuracy, the latest is chosen.
# - > record
# + >= record

# %% mistake: dropout-off-in-training cost=0.25
# Some steps are taken in evaluation mode. Every epoch has to switch back.
# - model.train()
# + if not losses: model.train()

# %% mistake: dropout-in-evaluation cost=0.3
# Accuracy is measured with dropout on. no_grad does not change the model's mode.
# - model.eval()
# + pass

# %% mistake: weight-decay-ignored cost=0.2
# The argument `weight_decay` does not reach the optimiser, or not for all parameters.
# - =weight_decay
# + =0

# %% mistake: best-starts-at-zero cost=0.05
# If validation accuracy is 0 in every epoch, no epoch becomes the best. What is the first one compared with?
# - -float("inf")
# + 0

# %% mistake: best-epoch-by-test cost=0.5
# Test accuracy chooses the epoch that is kept. That is the validation nodes' job.
# - if score
# + score = accuracy(data["test_mask"])
# + if score

# %% mistake: test-accuracy-of-last-epoch cost=0.25
# Test accuracy is measured before the best weights are back.
# - model.load_state_dict(best)
# + last = accuracy(data["test_mask"])
# + model.load_state_dict(best)
# - : on_test
# + : last

# %% mistake: last-epoch-kept
# - model.load_state_dict(best)
# + last = copy.deepcopy(model.state_dict())
# + model.load_state_dict(best)
# - return {
# + model.load_state_dict(last)
# + return {

# %% mistake: accuracy-scale cost=0.2
# Accuracy is not a fraction of the mask's nodes: it is a count, a percentage, or divided by all nodes.
# - return hits
# + return 100 * hits

# %% mistake: lr-ignored cost=0.2
# The argument `lr` does not reach the optimiser.
# - lr=lr
# + lr=0.01

# %% mistake: epoch-count cost=0.2
# The number of epochs that run is not `epochs`.
# - range(epochs)
# + range(1, epochs)

# %% mistake: wrong-optimiser cost=0.25
# The optimiser is not Adam. AdamW, too, treats weight decay differently.
# - optim.Adam
# + optim.AdamW

# %% mistake: wrong-optimiser
# - optim.Adam
# + optim.SGD
# - betas=(beta1, 0.999),
# +

# %% mistake: wrong-optimiser
# - optim.Adam
# + optim.RMSprop
# - betas=(beta1, 0.999),
# +

# %% mistake: no-update cost=0.7
# The weights never change. Check that backward() and step() both run, in that order, with no clearing between them.
# - optimiser.step()
# + pass

# %% mistake: optimiser-recreated cost=0.3
# A new optimiser is made in every epoch, so Adam forgets its running averages.
# - loss.backward()
# + loss.backward()
# + optimiser.state.clear()

# %% mistake: weight-decay-ignored
# - =weight_decay
# + =5e-4

# %% mistake: weight-decay-ignored
# - model.parameters()
# + [{"params": [p], "weight_decay": weight_decay * (p.dim() > 1)} for p in model.parameters()]

# %% mistake: lr-ignored
# - lr=lr,
# +

# %% mistake: lr-ignored
# - optimiser = torch
# + lr, weight_decay = (weight_decay, lr)
# + optimiser = torch

# %% mistake: epoch-count
# - range(epochs)
# + range(epochs + 1)

# %% mistake: dropout-in-evaluation
# - model.eval()
# + model.train(mask is data["val_mask"])

# %% mistake: dropout-in-evaluation
# - model.eval()
# + model.train(mask is data["test_mask"])

# %% mistake: dropout-off-in-training
# - model.train()
# + pass

# %% mistake: dropout-off-in-training
# - model.train()
# + model.train(False)

# %% mistake: dropout-off-in-training
# - model.train()
# + if losses: model.train()

# %% mistake: trained-on-other-nodes cost=0.55
# The loss is taken on other nodes than the training nodes.
# - data.train_mask
# + data["val_mask"]

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + data["test_mask"]

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + data.train_mask | data["val_mask"]

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + data.train_mask | data["test_mask"]

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + data.y >= 0

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + ~data["test_mask"]

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + data.y > -2

# %% mistake: loss-fn-ignored cost=0.3
# The loop computes a loss of its own. Use `loss_fn`.
# - loss = loss_fn
# + loss = own_loss


def own_loss(model, data, mask):
    return F.cross_entropy(model(data.x, data.edge_index)[mask], data.y[mask])


# %% mistake: best-epoch-by-test
# - accuracy(data.val_mask)
# + accuracy(data["test_mask"])

# %% mistake: best-test-accuracy-reported cost=0.3
# test_accuracy is the highest of all epochs. It should be that of the epoch that validation chose.
# - record = -float
# + tests = []
# + record = -float
# - curve.append
# + tests.append(accuracy(data["test_mask"]))
# + curve.append
# - : on_test
# + : max(tests)

# %% mistake: best-epoch-by-other-measure cost=0.3
# The best epoch is chosen by something other than validation accuracy.
# - if score
# + score = -losses[-1]
# + if score

# %% mistake: best-epoch-by-other-measure
# - if score
# + score = accuracy(data["train_mask"])
# + if score

# %% mistake: best-epoch-by-other-measure
# - if score
# + score = -loss_fn(model, data, data["val_mask"]).item()
# + if score

# %% mistake: best-epoch-by-other-measure
# - if score
# + score = -score
# + if score

# %% mistake: best-not-tracked cost=0.3
# An epoch is compared with the one before it, not with the best so far.
# - if score
# + record = curve[-2] if len(curve) > 1 else record
# + if score

# %% mistake: test-accuracy-on-other-nodes cost=0.3
# test_accuracy is not measured on the test nodes.
# - data.test_mask
# + data["val_mask"]

# %% mistake: test-accuracy-on-other-nodes
# - data.test_mask
# + data["train_mask"]

# %% mistake: test-accuracy-on-other-nodes
# - data.test_mask
# + data.y > -2

# %% mistake: test-accuracy-on-other-nodes
# - data.test_mask
# + ~data["train_mask"]

# %% mistake: validation-on-other-nodes cost=0.4
# Validation accuracy is not measured on the validation nodes.
# - data.val_mask
# + data["train_mask"]

# %% mistake: validation-on-other-nodes
# - data.val_mask
# + data.y > -2

# %% mistake: validation-before-step cost=0.25
# Validation accuracy is measured before the epoch's step, not after it.
# - optimiser.step()
# + early = accuracy(data["val_mask"])
# + optimiser.step()
# - accuracy(data.val_mask)
# + early

# %% mistake: validation-before-step
# - optimiser.step()
# + early, before = accuracy(data["val_mask"]), copy.deepcopy(model).state_dict()
# + optimiser.step()
# - accuracy(data.val_mask)
# + early
# - copy.deepcopy(model.state_dict())
# + before

# %% mistake: accuracy-scale
# - .mean()
# + .sum()

# %% mistake: accuracy-scale
# - .mean()
# + .sum().div(len(mask))

# %% mistake: accuracy-rounded cost=0.1
# Results are rounded.
# - .mean()
# + .mean().round(decimals=2)

# %% mistake: accuracy-rounded
# - .mean()
# + .mean().round(decimals=3)

# %% mistake: wrong-prediction cost=0.35
# The prediction is not each node's highest-scoring class.
# - argmax
# + argmin

# %% mistake: wrong-prediction
# - dim=1
# + dim=0

# %% mistake: another-loss-recorded cost=0.2
# The losses recorded are not those from which the steps were taken.
# - loss.item()
# + loss_fn(model, data, data["train_mask"]).item()

# %% mistake: another-loss-recorded
# - loss.item()
# + loss_fn(model.train(False), data, data["train_mask"]).item()

# %% mistake: another-loss-recorded
# - loss.item()
# + loss_fn(model.train(False), data, data["val_mask"]).item()

# %% mistake: another-loss-recorded
# - loss.item()
# + loss.item() + sum(losses[-1:])

# %% mistake: best-so-far-recorded cost=0.2
# val_accuracies holds the best value so far, not each epoch's own.
# - append(score)
# + append(max([score, *curve]))

# %% mistake: copy-trained cost=0.3
# A copy of the model is trained, so the caller's model stays as it was.
# - optimiser = torch
# + model = copy.deepcopy(model)
# + optimiser = torch

# %% mistake: best-starts-at-zero
# - -float("inf")
# + 0
# - losses, curve =
# + best = copy.deepcopy(model).state_dict()
# + losses, curve =

# %% mistake: max-gives-a-pair cost=0.3
# Along an axis, max() returns the values and their positions. The predicted classes are the positions.
# - argmax
# + max

# %% mistake: max-gives-a-pair
# - argmax
# + max
# - (predicted == data.y)[mask]
# + predicted[mask] == data.y[mask]

# %% mistake: epoch-count
# - range(epochs)
# + range(200)


# %% right: every-snapshot-numpy
def train(model, loss_fn, data, epochs=200, lr=0.01, weight_decay=5e-4):
    adam = torch.optim.Adam(
        list(model.parameters()), lr, BETAS, weight_decay=weight_decay, foreach=True
    )
    history, states = [], []
    for _ in range(epochs):
        value = loss_fn(model.train(), data, data.train_mask)
        value.backward()
        adam.step()
        model.zero_grad(set_to_none=False)
        hits = model.eval()(data.x, data.edge_index).detach().numpy().argmax(1) == data.y.numpy()
        history.append(
            [value.item(), hits[data.val_mask.numpy()].mean(), hits[data.test_mask.numpy()].mean()]
        )
        states.append(torch.nn.utils.parameters_to_vector(model.parameters()).detach())
    losses, val, test = np.array(history).T
    torch.nn.utils.vector_to_parameters(states[val.argmax()], model.parameters())
    return {
        "losses": losses,
        "val_accuracies": val,
        "test_accuracy": test[val.argmax()],
        "epoch": val.argmax(),
    }


# %% right: closure-and-model-copy
@torch.inference_mode()
def share_right(model, data, mask):
    model.train(False)
    return model(data.x, data.edge_index)[mask].max(1).indices.eq(data.y[mask]).sum() / mask.sum()


def train(model, loss_fn, data, epochs=200, lr=0.01, weight_decay=5e-4):
    adam = torch.optim.Adam(model.parameters(), lr=lr, weight_decay=weight_decay, betas=BETAS)

    def closure():
        adam.zero_grad()
        value = loss_fn(model.train(), data, data.train_mask)
        value.backward()
        return value.detach()

    log, record = {"losses": [], "val_accuracies": []}, -1
    while len(log["losses"]) < epochs:
        log["losses"].append(adam.step(closure))
        log["val_accuracies"].append(share_right(model, data, data.val_mask))
        if log["val_accuracies"][-1] > record:
            record, champion = log["val_accuracies"][-1], copy.deepcopy(model)
    model.load_state_dict(champion.state_dict())
    return log | {"test_accuracy": share_right(champion, data, data.test_mask)}


# %% right: adam-by-hand-float64
def train(model, loss_fn, data, epochs=200, lr=0.01, weight_decay=5e-4):
    weights = list(model.parameters())
    exact = [w.detach().double() for w in weights]
    m, v = ([torch.zeros_like(w) for w in exact] for _ in "mv")
    losses, val, kept, b = [], [], None, BETAS[0]
    for t in range(1, epochs + 1):
        value = loss_fn(model.train(), data, data.train_mask)
        losses.append(value.item())
        for i, gradient in enumerate(torch.autograd.grad(value, weights)):
            g = gradient + weight_decay * exact[i]
            m[i], v[i] = b * m[i] + (1 - b) * g, 0.999 * v[i] + 0.001 * g * g
            exact[i] = exact[i] - lr * m[i] / (1 - b**t) / ((v[i] / (1 - 0.999**t)).sqrt() + 1e-8)
            weights[i].data.copy_(exact[i])
        hits = model.eval()(data.x, data.edge_index).argmax(-1) == data.y
        val.append(int(hits[data.val_mask].sum()) / int(data.val_mask.sum()))
        if val.index(max(val)) == t - 1:
            kept, test = list(exact), hits[data.test_mask].double().mean()
    for weight, value in zip(weights, kept, strict=True):
        weight.data.copy_(value)
    return {"test_accuracy": test, "val_accuracies": tuple(val), "losses": tuple(losses)}

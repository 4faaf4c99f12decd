import copy

import numpy as np
import torch
import torch.nn.functional as F

# %% mistake: gradients-not-cleared
# Gradients are not cleared, so each step also uses those of all earlier epochs.
# - optimiser.zero_grad()
# + pass

# %% mistake: no-update
# The weights never change. Check that backward() and step() both run, in that order, with no clearing between them.
# - optimiser.step()
# + pass

# %% mistake: optimiser-recreated
# A new optimiser is made in every epoch, so Adam forgets its running averages.
# - optimiser.step()
# + optimiser.step(); optimiser.state.clear()

# %% mistake: wrong-optimiser
# The optimiser is not Adam. AdamW, too, treats weight decay differently.
# - optim.Adam
# + optim.AdamW

# %% mistake: wrong-optimiser
# - optim.Adam
# + optim.SGD

# %% mistake: wrong-optimiser
# - optim.Adam
# + optim.RMSprop

# %% mistake: weight-decay-ignored
# The argument `weight_decay` does not reach the optimiser, or not for all parameters.
# - , weight_decay=weight_decay
# +

# %% mistake: weight-decay-ignored
# - , weight_decay=weight_decay
# + , weight_decay=5e-4

# %% mistake: weight-decay-ignored
# - model.parameters()
# + [{"params": [p], "weight_decay": weight_decay * (p.dim() > 1)} for p in model.parameters()]

# %% mistake: lr-ignored
# The argument `lr` does not reach the optimiser.
# - lr=lr
# + lr=0.01

# %% mistake: lr-ignored
# - lr=lr,
# +

# %% mistake: lr-ignored
# - lr=lr, weight_decay=weight_decay
# + lr=0.01, weight_decay=5e-4

# %% mistake: lr-ignored
# - lr=lr, weight_decay=weight_decay
# + lr=weight_decay, weight_decay=lr

# %% mistake: epoch-count
# The number of epochs that run is not `epochs`.
# - range(epochs)
# + range(1, epochs)

# %% mistake: epoch-count
# - range(epochs)
# + range(epochs + 1)

# %% mistake: epoch-count
# - range(epochs)
# + range(200)

# %% mistake: dropout-in-evaluation
# Accuracy is measured with dropout on. no_grad does not change the model's mode.
# - model.eval()
# + pass

# %% mistake: dropout-in-evaluation
# - model.eval()
# + model.train(mask is data.val_mask)

# %% mistake: dropout-in-evaluation
# - model.eval()
# + model.train(mask is data.test_mask)

# %% mistake: dropout-off-in-training
# Some steps are taken in evaluation mode. Every epoch has to switch back.
# - model.train()
# + pass

# %% mistake: dropout-off-in-training
# - model.train()
# + model.train(not losses)

# %% mistake: dropout-off-in-training
# - model.train()
# + model.eval()

# %% mistake: dropout-off-in-training
# - model.train()
# + model.train(model.training or bool(losses))

# %% mistake: modes-never-set
# The model's mode is never set, so dropout is on, or off, throughout.
# - model.eval()
# + pass
# - model.train()
# + pass

# %% mistake: trained-on-other-nodes
# The loss is taken on other nodes than the training nodes.
# - data.train_mask
# + data.val_mask

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + data.test_mask

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + data.train_mask | data.val_mask

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + data.y >= 0

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + ~data.test_mask

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + torch.ones_like(data.val_mask)

# %% mistake: trained-on-other-nodes
# - data.train_mask
# + data.train_mask | data.test_mask

# %% mistake: loss-fn-ignored
# The loop computes a loss of its own. Use `loss_fn`.
# - loss_fn(model, data, data.train_mask)
# + F.cross_entropy(model(data.x, data.edge_index)[data.train_mask], data.y[data.train_mask])

# %% mistake: best-epoch-by-test
# Test accuracy chooses the epoch that is kept or reported. That is the validation nodes' job.
# - losses, curve = [], []
# + losses, curve = [], []; keys = []
# - if not curve or score > max(curve):
# + if keys.append(accuracy(data.test_mask)) or len(keys) == 1 or keys[-1] > max(keys[:-1]):

# %% mistake: best-epoch-by-test
# - score = accuracy(data.val_mask)
# + score = accuracy(data.test_mask)

# %% mistake: best-epoch-by-test
# - losses, curve = [], []
# + losses, curve = [], []; tests = []
# - curve.append(score)
# + curve.append(score); tests.append(accuracy(data.test_mask))
# - "test_accuracy": accuracy(data.test_mask)
# + "test_accuracy": max(tests)

# %% mistake: best-epoch-by-other-measure
# The best epoch is chosen by something other than validation accuracy.
# - losses, curve = [], []
# + losses, curve = [], []; keys = []
# - if not curve or score > max(curve):
# + if keys.append(-losses[-1]) or len(keys) == 1 or keys[-1] > max(keys[:-1]):

# %% mistake: best-epoch-by-other-measure
# - losses, curve = [], []
# + losses, curve = [], []; keys = []
# - if not curve or score > max(curve):
# + if keys.append(accuracy(data.train_mask)) or len(keys) == 1 or keys[-1] > max(keys[:-1]):

# %% mistake: best-epoch-by-other-measure
# - losses, curve = [], []
# + losses, curve = [], []; keys = []
# - if not curve or score > max(curve):
# + if keys.append(-loss_fn(model, data, data.val_mask).item()) or len(keys) == 1 or keys[-1] > max(keys[:-1]):

# %% mistake: best-epoch-by-other-measure
# - if not curve or score > max(curve):
# + if not curve or score < min(curve):

# %% mistake: best-not-tracked
# An epoch is compared with the one before it, not with the best so far.
# - if not curve or score > max(curve):
# + if not curve or score > curve[-1]:

# %% mistake: latest-among-equals
# Among epochs with the same validation accuracy, the latest is chosen.
# - score > max
# + score >= max

# %% mistake: last-epoch-kept
# The model ends with the last epoch's weights. Update the best score, keep a real copy of its weights (state_dict() alone is none), and load it into `model` itself.
# - model.load_state_dict(best)
# + pass

# %% mistake: last-epoch-kept
# - losses, curve = [], []
# + losses, curve = [], []; tests = []
# - curve.append(score)
# + curve.append(score); tests.append(accuracy(data.test_mask))
# - model.load_state_dict(best)
# + pass
# - "test_accuracy": accuracy(data.test_mask)
# + "test_accuracy": tests[curve.index(max(curve))]

# %% mistake: test-accuracy-of-last-epoch
# Test accuracy is measured before the best weights are back.
# - model.load_state_dict(best)
# + last = accuracy(data.test_mask); model.load_state_dict(best)
# - "test_accuracy": accuracy(data.test_mask)
# + "test_accuracy": last

# %% mistake: test-accuracy-on-other-nodes
# test_accuracy is not measured on the test nodes.
# - data.test_mask
# + data.val_mask

# %% mistake: test-accuracy-on-other-nodes
# - data.test_mask
# + data.train_mask

# %% mistake: test-accuracy-on-other-nodes
# - data.test_mask
# + data.y > -2

# %% mistake: test-accuracy-on-other-nodes
# - data.test_mask
# + ~data.train_mask

# %% mistake: validation-on-other-nodes
# Validation accuracy is not measured on the validation nodes.
# - data.val_mask
# + data.train_mask

# %% mistake: validation-on-other-nodes
# - data.val_mask
# + data.y > -2

# %% mistake: validation-before-step
# Validation accuracy is measured before the epoch's step, not after it.
# - score = accuracy(data.val_mask)
# + pass
# - optimiser.step()
# + score = accuracy(data.val_mask); optimiser.step()

# %% mistake: validation-before-step
# - score = accuracy(data.val_mask)
# + pass
# - optimiser.step()
# + before = copy.deepcopy(model.state_dict()); score = accuracy(data.val_mask); optimiser.step()
# - best = copy.deepcopy(model.state_dict())
# + best = before

# %% mistake: accuracy-scale
# Accuracy is not a fraction of the mask's nodes: it is a count, a percentage, or divided by all nodes.
# - (predicted == data.y)[mask].float().mean().item()
# + 100 * (predicted == data.y)[mask].float().mean().item()

# %% mistake: accuracy-scale
# - (predicted == data.y)[mask].float().mean().item()
# + (predicted == data.y)[mask].sum().item()

# %% mistake: accuracy-scale
# - (predicted == data.y)[mask].float().mean().item()
# + ((predicted == data.y) & mask).float().mean().item()

# %% mistake: accuracy-rounded
# Results are rounded.
# - (predicted == data.y)[mask].float().mean().item()
# + round((predicted == data.y)[mask].float().mean().item(), 2)

# %% mistake: accuracy-rounded
# - (predicted == data.y)[mask].float().mean().item()
# + round((predicted == data.y)[mask].float().mean().item(), 3)

# %% mistake: wrong-prediction
# The prediction is not each node's highest-scoring class.
# - argmax
# + argmin

# %% mistake: wrong-prediction
# - argmax(dim=1)
# + argmax(dim=0)

# %% mistake: another-loss-recorded
# The losses recorded are not those from which the steps were taken.
# - losses.append(loss.item())
# + losses.append(loss_fn(model, data, data.train_mask).item())

# %% mistake: another-loss-recorded
# - losses.append(loss.item())
# + losses.append(loss_fn(model.train(False), data, data.train_mask).item())

# %% mistake: another-loss-recorded
# - losses.append(loss.item())
# + losses.append(loss_fn(model.train(False), data, data.val_mask).item())

# %% mistake: another-loss-recorded
# - losses.append(loss.item())
# + losses.append(loss.item() + sum(losses[-1:]))

# %% mistake: best-so-far-recorded
# val_accuracies holds the best value so far, not each epoch's own.
# - curve.append(score)
# + curve.append(max([score, *curve]))

# %% mistake: copy-trained
# A copy of the model is trained, so the caller's model stays as it was.
# - optimiser = torch
# + model = copy.deepcopy(model); optimiser = torch


# %% mistake: best-starts-at-zero
# If validation accuracy is 0 in every epoch, no epoch becomes the best. What is the first one compared with?
# - not curve or score > max(curve)
# + score > max([0, *curve])

# %% mistake: best-starts-at-zero
# - not curve or score > max(curve)
# + score > max([0, *curve])
# - losses, curve = [], []
# + losses, curve, best = [], [], copy.deepcopy(model.state_dict())


# %% right: every-snapshot-numpy
def train(model, loss_fn, data, epochs=200, lr=0.01, weight_decay=5e-4):
    adam = torch.optim.Adam(list(model.parameters()), lr, weight_decay=weight_decay, foreach=True)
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
    adam = torch.optim.Adam(model.parameters(), lr=lr, weight_decay=weight_decay)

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
    losses, val, kept = [], [], None
    for t in range(1, epochs + 1):
        value = loss_fn(model.train(), data, data.train_mask)
        losses.append(value.item())
        for i, gradient in enumerate(torch.autograd.grad(value, weights)):
            g = gradient + weight_decay * exact[i]
            m[i], v[i] = 0.9 * m[i] + 0.1 * g, 0.999 * v[i] + 0.001 * g * g
            exact[i] = exact[i] - lr * m[i] / (1 - 0.9**t) / ((v[i] / (1 - 0.999**t)).sqrt() + 1e-8)
            weights[i].data.copy_(exact[i])
        hits = model.eval()(data.x, data.edge_index).argmax(-1) == data.y
        val.append(int(hits[data.val_mask].sum()) / int(data.val_mask.sum()))
        if val.index(max(val)) == t - 1:
            kept, test = list(exact), hits[data.test_mask].double().mean()
    for weight, value in zip(weights, kept, strict=True):
        weight.data.copy_(value)
    return {"test_accuracy": test, "val_accuracies": tuple(val), "losses": tuple(losses)}

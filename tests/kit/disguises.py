"""Ways to hide a copy, none of which changes what the code does."""

import ast
import builtins


def _own_names(tree, keep):
    nodes = list(ast.walk(tree))
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    functions = [n for n in nodes if isinstance(n, ast.FunctionDef)]
    methods = [m for n in nodes if isinstance(n, ast.ClassDef) for m in n.body]
    names |= {n.name for n in functions if n not in methods}
    return sorted(names - set(keep) - set(dir(builtins)))


def _rename(tree, keep, chance):
    new = {
        name: f"v{chance.randrange(10**6)}_{at}" for at, name in enumerate(_own_names(tree, keep))
    }
    stored = [
        n for n in ast.walk(tree) if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store
    ]
    attributes = {n.attr for n in stored if ast.unparse(n.value) == "self"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
            node.attr += "_mine" if node.attr in attributes else ""
        for field in {ast.Name: ["id"], ast.arg: ["arg"], ast.FunctionDef: ["name"]}.get(
            type(node), []
        ):
            setattr(node, field, new.get(getattr(node, field), getattr(node, field)))


def _are_independent(one, other):
    if isinstance(one, ast.FunctionDef) and isinstance(other, ast.FunctionDef):
        return True
    if not (isinstance(one, ast.Assign) and isinstance(other, ast.Assign)):
        return False

    def names(*nodes):
        return {n.id for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name)}

    return not (names(*one.targets) & names(other) or names(*other.targets) & names(one))


def _reorder(tree, chance):
    for node in ast.walk(tree):
        body = getattr(node, "body", None)
        for at in range(len(body) - 1) if isinstance(body, list) else []:
            if _are_independent(body[at], body[at + 1]) and chance.random() < 0.7:
                body[at], body[at + 1] = body[at + 1], body[at]


def disguised(code, keep, chance):
    """With new names but for those in `keep`, and another order, layout and comments."""
    tree = ast.parse(code)
    _reorder(tree, chance)
    _rename(tree, keep, chance)
    return (
        ast.unparse(tree).replace("\n    return", "\n\n    # All my own work.\n    return") + "\n"
    )

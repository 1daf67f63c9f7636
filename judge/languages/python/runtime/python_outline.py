"""Prints the outline of a Python source, as parser_protocol.h describes."""
import ast
import sys

OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.BitOr: "|", ast.BitXor: "^",
    ast.BitAnd: "&", ast.MatMult: "@", ast.And: "&&", ast.Or: "||", ast.Not: "!", ast.Invert: "~",
    ast.UAdd: "+", ast.USub: "-", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=",
    ast.Gt: ">", ast.GtE: ">=", ast.Is: "is", ast.IsNot: "is not", ast.In: "in",
    ast.NotIn: "not in"}
STATEMENTS = {
    ast.Try: "try", ast.Raise: "throw", ast.With: "with", ast.Global: "global",
    ast.Nonlocal: "global", ast.Import: "import", ast.ImportFrom: "import", ast.Pass: "pass"}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef) + COMPREHENSIONS

with open(sys.argv[1], "rb") as file:
    SOURCE = file.read()
LINE_STARTS = [0, 0] + [at + 1 for at, byte in enumerate(SOURCE) if byte == ord("\n")]
MODULE = ast.parse(SOURCE)


class Item:
    def __init__(self, kind, span, children=(), text="", flags="", key="", value="", type=""):
        self.kind, self.span, self.children, self.text = kind, span, list(children), text
        self.flags, self.key, self.value, self.type = flags, key, value, type

    def lines(self, depth, declared):
        flags = self.flags
        if self.key in declared:
            flags = flags.strip("GL")  # only the first assignment declares
        elif set(flags) & set("GLP"):
            declared.add(self.key)
        text = self.text.replace("\t", " ").replace("\n", " ")
        fields = (depth, self.kind, *self.span, flags, self.type, self.key, self.value, text)
        yield "\t".join(map(str, fields))
        for child in self.children:
            yield from child.lines(depth + 1, declared)

    def sharing_text(self):
        self.flags += "x"
        for child in self.children:
            child.sharing_text()
        return self


def span_of(first, last=None):
    last = last or first
    return (LINE_STARTS[first.lineno] + first.col_offset,
            LINE_STARTS[last.end_lineno] + last.end_col_offset)


def with_brackets(begin, end):
    """Widens the first operands of `(a) or (b) or c` until their brackets match."""
    while SOURCE.count(b"(", begin, end) > SOURCE.count(b")", begin, end) and b")" in SOURCE[end:]:
        end = SOURCE.index(b")", end) + 1
    return begin, end


def own_nodes(scope):
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, SCOPES):
            yield from own_nodes(child)


class Scope:
    def __init__(self, node, outer):
        self.node, self.outer, self.names, self.globals = node, outer, set(), set()
        borrowed = set()
        for part in own_nodes(node):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                self.names.add(part.id)
            elif isinstance(part, ast.arg):
                self.names.add(part.arg)
            elif isinstance(part, ast.FunctionDef):
                self.names.add(part.name)
            elif isinstance(part, (ast.Global, ast.Nonlocal)):
                (self.globals if isinstance(part, ast.Global) else borrowed).update(part.names)
        self.names -= borrowed | self.globals

    def owner(self, name):
        scope = self
        while scope.outer and (name in self.globals or name not in scope.names):
            scope = scope.outer
            while isinstance(scope.node, ast.ClassDef):
                scope = scope.outer
        return scope

    def key(self, name):
        if isinstance(self.node, ast.ClassDef) and name in self.names:
            return "." + name  # a method is known by its name alone
        return f"{id(self.owner(name).node)}{name}"

    def storage(self, name):
        owner = self.owner(name)
        return "G" if owner.outer is None else "L" if owner is self else ""


def empty(at):
    return Item("Empty", (at, at))


def block(statements, scope):
    items = [convert(statement, scope) for statement in statements]
    return Item("Block", (items[0].span[0], items[-1].span[1]), items)


def parts_of(node, scope):
    """Whatever stands inside a node that has no kind of its own."""
    parts = []
    for _, field in ast.iter_fields(node):
        members = field if isinstance(field, list) else [field]
        if members and isinstance(members[0], ast.stmt):
            parts.append(block(members, scope))
            continue
        for member in members:
            if isinstance(member, ast.expr):
                parts.append(convert(member, scope))
            elif isinstance(member, ast.AST) and type(member).__name__[:5] != "Match":
                parts += parts_of(member, scope)
    return sorted(parts, key=lambda part: part.span)


def function(node, scope):
    inner = Scope(node, scope)
    given = node.args
    parameters = [Item("Declarator", span_of(p), [empty(span_of(p)[1])], p.arg, "P",
                       inner.key(p.arg))
                  for p in given.posonlyargs + given.args + given.kwonlyargs]
    if isinstance(node, ast.Lambda):
        return Item("Function", span_of(node), parameters + [convert(node.body, inner)], flags="s")
    return Item("Function", span_of(node), parameters + [block(node.body, inner)], node.name, "s",
                scope.key(node.name))


def constant(node):
    value, span = node.value, span_of(node)
    if isinstance(value, int) and abs(value) < 2**63:
        return Item("Number", span, value=int(value),
                    type="Bool" if isinstance(value, bool) else "Integer")
    if isinstance(value, float):
        return Item("Number", span, type="Real")
    if isinstance(value, (str, bytes)):
        text = value if isinstance(value, str) else value.decode("latin-1")
        return Item("Text", span, text=text, value=ord(text) if len(text) == 1 else "")
    return Item("Other", span, text=repr(value))


def joined(operands, operator, span, flags):
    item = operands[0]
    for operand in operands[1:]:
        inner = with_brackets(span[0], operand.span[1])
        item = Item("Binary", inner, [item, operand], operator, flags, type="Bool")
    item.span, item.flags = span, ""
    return item


def comparison(node, scope):
    sides, halves = [node.left] + node.comparators, []
    for left, operator, right in zip(sides, node.ops, sides[1:]):
        first = convert(left, scope).sharing_text() if halves else convert(left, scope)
        halves.append(Item("Binary", span_of(left, right), [first, convert(right, scope)],
                           OPERATORS[type(operator)], "x", type="Bool"))
    return joined(halves, "&&", span_of(node), "x")


def call(node, scope):
    span, target = span_of(node), node.func
    arguments = [convert(a, scope) for a in node.args + [k.value for k in node.keywords]]
    if isinstance(target, ast.Name):
        return Item("Call", span, [empty(span[0])] + arguments, target.id, key=scope.key(target.id))
    if isinstance(target, ast.Attribute):
        return Item("Call", span, [convert(target.value, scope)] + arguments, target.attr,
                    key="." + target.attr)
    return Item("Call", span, [convert(target, scope)] + arguments)


def expression(node, scope):
    span = span_of(node)

    def made(kind, parts, text="", **more):
        return Item(kind, span, [convert(part, scope) for part in parts], text, **more)

    match node:
        case ast.Constant():
            return constant(node)
        case ast.Name():
            flags = scope.storage(node.id) if isinstance(node.ctx, ast.Store) else ""
            return made("Name", [], node.id, flags=flags, key=scope.key(node.id))
        case ast.BinOp():
            return made("Binary", [node.left, node.right], OPERATORS[type(node.op)])
        case ast.BoolOp():
            operands = [convert(value, scope) for value in node.values]
            return joined(operands, OPERATORS[type(node.op)], span, "")
        case ast.Compare():
            return comparison(node, scope)
        case ast.UnaryOp():
            item = made("Unary", [node.operand], OPERATORS[type(node.op)])
            if item.text == "-" and item.children[0].value != "":
                item.value = -item.children[0].value
            return item
        case ast.IfExp():
            return made("Conditional", [node.test, node.body, node.orelse])
        case ast.NamedExpr():
            return made("Assignment", [node.target, node.value], "=")
        case ast.Call():
            return call(node, scope)
        case ast.Subscript() if not isinstance(node.slice, ast.Slice):
            return made("Index", [node.value, node.slice])
        case ast.Attribute():
            return made("Member", [node.value], node.attr)
        case ast.Tuple() | ast.List():
            return made("List", node.elts)
        case ast.Lambda():
            return function(node, scope)
        case ast.JoinedStr():
            return made("Other", [])  # its parts have no reliable places before Python 3.12
    if isinstance(node, COMPREHENSIONS):
        return Item("Other", span, parts_of(node, Scope(node, scope)), "comprehension", "s")
    return Item("Other", span, parts_of(node, scope), type(node).__name__.lower())


def assignment(targets, operator, value, span, scope):
    item = convert(value, scope)
    for target in reversed(targets):
        parts = [convert(target, scope), item]
        item = Item("Assignment", (span_of(target)[0], span[1]), parts, operator)
    item.span = span
    return Item("ExpressionStatement", span, [item])


def convert(node, scope):
    if isinstance(node, ast.expr):
        return expression(node, scope)
    span = span_of(node)
    nothing = empty(span[1])
    match node:
        case ast.FunctionDef():
            return function(node, scope)
        case ast.ClassDef():
            members = block(node.body, Scope(node, scope)).children
            return Item("Class", span, members, node.name, "s")
        case ast.If():
            otherwise = block(node.orelse, scope) if node.orelse else nothing
            if node.orelse and SOURCE.startswith(b"elif", otherwise.span[0]):
                if isinstance(node.orelse[0], ast.If):
                    otherwise = otherwise.children[0]
            parts = [convert(node.test, scope), block(node.body, scope), otherwise]
            return Item("If", span, parts, "elif" if SOURCE.startswith(b"elif", span[0]) else "")
        case ast.While() | ast.For():
            head = ([convert(node.target, scope), convert(node.iter, scope)]
                    if isinstance(node, ast.For) else [empty(span[0]), convert(node.test, scope)])
            body = block(node.body, scope)
            loop = Item("Loop", (span[0], body.span[1]), head + [empty(body.span[0]), body],
                        "each" if isinstance(node, ast.For) else "while")
            if not node.orelse:
                return loop
            return Item("OtherStatement", span, [loop, block(node.orelse, scope)])
        case ast.Return():
            return Item("Return", span, [convert(node.value, scope) if node.value else nothing])
        case ast.Break() | ast.Continue():
            return Item(type(node).__name__, span)
        case ast.Expr():
            return Item("ExpressionStatement", span, [convert(node.value, scope)])
        case ast.Assign():
            return assignment(node.targets, "=", node.value, span, scope)
        case ast.AnnAssign() if node.value:
            return assignment([node.target], "=", node.value, span, scope)
        case ast.AugAssign():
            operator = OPERATORS[type(node.op)] + "="
            return assignment([node.target], operator, node.value, span, scope)
    return Item("OtherStatement", span, parts_of(node, scope), STATEMENTS.get(type(node), ""))


top = Scope(MODULE, None)
root = Item("File", (0, len(SOURCE)), [convert(part, top) for part in MODULE.body], flags="s")
printed = "".join(line + "\n" for line in root.lines(0, set()))
sys.stdout.buffer.write(printed.encode(errors="replace"))

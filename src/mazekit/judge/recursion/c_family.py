"""Reading the syntax tree of a C, C++, Java or C# file into scopes."""

from typing import TYPE_CHECKING

from mazekit.judge.recursion.expressions import (
    CALLS,
    CREATIONS,
    callee_of,
    expression_of,
    type_name,
    typed,
)
from mazekit.judge.recursion.scopes import (
    CONSTRUCTOR,
    Call,
    Function,
    Index,
    Scope,
    Step,
    child,
    line_of,
    operands,
    text_of,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_NAMESPACES = ("namespace_definition", "namespace_declaration")
_CLASSES = (
    *("class_specifier", "struct_specifier", "union_specifier", "class_declaration"),
    *("struct_declaration", "interface_declaration", "enum_declaration", "record_declaration"),
)
_BASES = ("base_class_clause", "superclass", "super_interfaces", "extends_interfaces", "base_list")
_METHODS = ("method_declaration", "constructor_declaration", "local_function_statement")
_DECLARATIONS = (
    *("declaration", "field_declaration", "local_variable_declaration", "variable_declaration"),
    *("for_range_loop", "enhanced_for_statement", "foreach_statement", "property_declaration"),
    *("parameter_declaration", "optional_parameter_declaration", "formal_parameter", "parameter"),
)
_LAMBDAS = ("lambda_expression", "anonymous_method_expression")
_INFERRED = ("auto", "var", "")


def read(root: "Node", file: str, index: Index) -> None:
    reader = _Reader(file, index)
    # Two Java packages may each have a class of one name. Elsewhere the files share their scopes.
    stack = [(root, Scope("", None) if index.language == "java" else index.root)]
    while stack:
        node, scope = stack.pop()
        inner, children = reader.read(node, scope), node.named_children
        if node.type == "preproc_if" and text_of(child(node, "condition")) == "0":
            children = node.children_by_field_name("alternative")
        stack += ((each, inner) for each in reversed(children))


class _Reader:
    def __init__(self, file: str, index: Index) -> None:
        self._file, self._index, self._language = file, index, index.language

    def read(self, node: "Node", scope: Scope) -> Scope:
        """Record what a node declares or calls, and give the scope of its children."""
        kind = node.type
        if kind in _NAMESPACES:
            return self._open(text_of(child(node, "name")), scope)
        if kind in _CLASSES and (child(node, "body") or kind == "record_declaration"):
            return self._class(node, scope)
        if kind == "class_body" and node.parent and node.parent.type not in _CLASSES:
            return self._index.open_scope("", scope, is_class=True)
        if kind in _METHODS or kind == "function_definition":
            return self._function(node, child(node, "declarator") or node, scope)
        if kind in _LAMBDAS:
            return self._lambda(node, scope)
        if kind in _DECLARATIONS:
            return self._declaration(node, scope)
        if kind in CALLS or kind in CREATIONS or kind == "method_reference":
            scope.calls.append(self._call(node))
        return scope

    def _open(self, path: str, scope: Scope) -> Scope:
        """Enter a namespace, or the class whose method is defined outside it."""
        for name in filter(None, type_name(path, self._language).split(".")):
            around = [each.scopes[name] for each in scope.outwards() if name in each.scopes]
            known = around or self._index.classes.get(name, [])
            is_class = len(known) == 1 and known[0].is_class
            scope = known[0] if is_class else self._index.open_scope(name, scope, is_class=False)
        return scope

    def _class(self, node: "Node", scope: Scope) -> Scope:
        is_generic = any(each.type == "type_parameter_list" for each in node.children)
        name = text_of(child(node, "name")).replace("::", ".") + "<>" * is_generic
        outer, _, name = name.rpartition(".") if "<" not in name else ("", "", name)
        inner = self._index.open_scope(name, self._open(outer, scope), is_class=True)
        inner.is_incomplete |= node.has_error
        bases = [base for each in node.children if each.type in _BASES for base in operands(each)]
        bases = [
            x for base in bases for x in (operands(base) if base.type == "type_list" else [base])
        ]
        inner.bases += (typed(self._type(x)) for x in bases if x.type != "access_specifier")
        return inner

    def _function(self, node: "Node", declarator: "Node", scope: Scope) -> Scope:
        signature, stars = _innermost(declarator, "function_declarator")
        path = text_of(child(signature, "declarator", "name"))
        outer, _, name = path.replace(" ", "").rpartition("::")
        owner = self._open(outer, scope)
        if owner.is_class and name == owner.name.removesuffix("<>"):
            name = CONSTRUCTOR
        elif any(each.type == "explicit_interface_specifier" for each in node.children):
            name = f"an interface's {name}"  # no call by its plain name means it
        function = self._new_function(name, owner, child(signature, "parameters"))
        function.returns = typed(self._type(child(node, "returns", "type")) + "*" * stars)
        function.has_body = child(node, "body") is not None
        self._index.add(function, owner)
        return function

    def _new_function(self, name: str, owner: Scope, parameters: "Node | None") -> Function:
        function = Function(name, owner, file=self._file)
        for each in parameters.children if parameters else ():
            text = text_of(each)
            if "..." in text or text.split()[:1] == ["params"]:
                function.is_variadic = True
                break
            if each.is_named and not each.is_extra and text != "void":
                stars = _innermost(child(each, "declarator") or each, "")[1]
                rvalue = "&&" * ("&&" in text)  # which makes another overload
                function.parameters += (self._type(child(each, "type")) + "*" * stars + rvalue,)
                function.required += all(part.type != "=" for part in each.children)
        return function

    def _lambda(self, node: "Node", scope: Scope) -> Scope:
        """One that is stored in a variable is a function. Any other is part of the one it is in."""
        holder = node.parent
        name = holder and child(holder, "declarator", "name", "left")
        if name is None or name.type != "identifier" or self._language == "java":
            return scope
        parameters = child(child(node, "declarator") or node, "parameters")
        function = self._new_function(text_of(name), scope, parameters)
        function.required, function.is_variadic = 0, True
        self._index.add(function, scope)
        # A C++ lambda cannot name itself, so is passed itself: `self(self, row, col)`.
        for first in operands(parameters)[:1]:
            own = text_of(_innermost(child(first, "declarator") or first, "")[0])
            if f"{own}({own}," in "".join(text_of(node).split()):
                function.functions[own] = [function]
        return function

    def _declaration(self, node: "Node", scope: Scope) -> Scope:
        kind = self._type(child(node, "type"))
        declarators = node.children_by_field_name("declarator") or [
            each for each in node.children if each.type == "variable_declarator"
        ]
        for declarator in declarators or [node]:
            signature = _innermost(declarator, "function_declarator")[0]
            name = child(signature, "declarator")
            is_prototype = (
                signature.type == "function_declarator" and name and name.child_count == 0
            )
            if is_prototype and not isinstance(scope, Function):  # inside one, it is `Cell c(a, b)`
                return self._function(node, declarator, scope)
            if not is_prototype or self._language != "c":
                self._variable(node, declarator, kind, scope)
        return scope

    def _variable(self, node: "Node", declarator: "Node", kind: str, scope: Scope) -> None:
        named, stars = _innermost(declarator, "")
        name = child(named, "name", "left") or named
        value = typed(kind + "*" * stars)
        if kind.rstrip("*") in _INFERRED and node.type.startswith(("for", "enhanced_for")):
            items = expression_of(child(node, "right", "value"), self._language)
            value = items and (*items, Step("element"))
        elif kind.rstrip("*") in _INFERRED:
            is_given = any(part.type == "=" for part in declarator.children)
            value = expression_of(declarator.children[-1], self._language) if is_given else ()
        scope.declare(text_of(name), name.end_byte, value)

    def _call(self, node: "Node") -> Call:
        if node.type == "method_reference":
            receiver = expression_of(node.children[0], self._language)
            callee = receiver and (*receiver, Step("member", text_of(node.children[-1])))
            return Call(callee, None, line_of(node))
        given = operands(child(node, "arguments"))
        arguments = tuple(expression_of(argument, self._language) for argument in given)
        return Call(callee_of(node, self._language), arguments, line_of(node))

    def _type(self, node: "Node | None") -> str:
        return type_name(text_of(node), self._language)


def _innermost(declarator: "Node", wanted: str) -> tuple["Node", int]:
    """Go into a declarator until the `wanted` kind or its name, and count pointers and arrays."""
    stars = 0
    while declarator.type != wanted:
        stars += declarator.type.endswith(("pointer_declarator", "array_declarator"))
        stars += text_of(child(declarator, "dimensions")).count("[")
        inner = child(declarator, "declarator")
        if declarator.type in ("reference_declarator", "parenthesized_declarator"):
            inner = declarator.named_children[-1]
        if inner is None:
            break
        declarator = inner
    return declarator, stars

"""Reading the types and expressions of C, C++, Java and C#, whose grammars are much alike."""

import re
from typing import TYPE_CHECKING

from mazekit.judge.recursion.scopes import (
    CONSTRUCTOR,
    NUMBER,
    Expression,
    Step,
    child,
    operands,
    text_of,
)

if TYPE_CHECKING:
    from tree_sitter import Node

CALLS = ("call_expression", "method_invocation", "invocation_expression")
CREATIONS = ("new_expression", "object_creation_expression")

_NAMES = ("identifier", "namespace_identifier", "generic_name", "template_function")
_MEMBERS = ("field_expression", "field_access", "member_access_expression")
_ELEMENTS = ("subscript_expression", "array_access", "element_access_expression")
_WRAPPERS = (
    "parenthesized_expression",
    "argument",
    "update_expression",
    "postfix_unary_expression",
)
_ARITHMETIC = ("binary_expression", "unary_expression", "prefix_unary_expression")
_CASTS = ("cast_expression", "compound_literal_expression", "array_creation_expression")
_QUALIFIER = re.compile(r"\b(?:const|volatile|struct|class|enum|typename|ref|scoped)\b|[\s&?]")
_HOLDER = re.compile(r"(?:std\.)?(?:unique_ptr|shared_ptr|vector)<(.*)>")


def type_name(text: str, language: str) -> str:
    """Write a type in one way: dots between names, a star for an array, and no type arguments.

    >>> type_name("const std::vector<maze::Cell>&", "cpp"), type_name("List<int>[,]", "csharp")
    ('maze.Cell*', 'List<>*')
    """
    name = re.sub(r"\[[^]]*\]", "*", _QUALIFIER.sub("", text).replace("::", "."))
    while language == "cpp" and (held := _HOLDER.match(name)):
        name = f"{held[1]}*{name[held.end() :]}"
    return re.sub("<.*>", "<>" if language == "csharp" else "", name)  # there Queue<T> is no Queue


def typed(name: str) -> Expression:
    return (Step("type", name),) if name else ()


def callee_of(call: "Node", language: str) -> Expression:
    if call.type in CREATIONS:
        return *typed(type_name(text_of(child(call, "type")), language)), Step(
            "member", CONSTRUCTOR
        )
    return expression_of(call, language)[:-1]


def expression_of(node: "Node | None", language: str) -> Expression:
    steps: list[Step] = []
    while node:
        if start := _operand(node, language):
            return *start, *reversed(steps)
        inner, node = _operation(node)
        steps += reversed(inner)
        if inner and inner[0].kind == "name":
            return tuple(reversed(steps))
    return ()


def _operand(node: "Node", language: str) -> Expression:
    """Read an expression that has no other inside it that matters."""
    kind = node.type
    if kind in _NAMES:
        return (_named("name", node),)
    if kind in ("this", "super", "base"):
        return (Step("this" if kind == "this" else "super"),)
    if kind == "qualified_identifier":
        *scopes, name = re.sub(r"<.*>$|\s", "", text_of(node)).split("::")
        return Step("type", ".".join(scopes) or "."), Step("member", name)
    if kind in CREATIONS or kind in _CASTS:
        is_pointer = kind == "new_expression" or (kind == _CASTS[2] and language == "java")
        return typed(type_name(text_of(child(node, "type")), language) + "*" * is_pointer)
    if kind in _ARITHMETIC and "string" in node.children[-1].type:
        return typed("string")
    return typed(_literal_type(node))


def _literal_type(node: "Node") -> str:
    if re.search(r"string\w*_(?:literal|expression)", node.type):
        return "string"
    if re.search(r"(?:number|integer|real|point|char|character)_literal", node.type):
        return "int" if text_of(node).isdigit() else NUMBER
    return ""


def _operation(node: "Node") -> tuple[Expression, "Node | None"]:
    """Give the steps that a node adds, and the operand that they follow."""
    kind, first = node.type, next(iter(operands(node)), None)
    if kind == "method_invocation":
        receiver = child(node, "object")
        name = _named("member" if receiver else "name", child(node, "name") or node)
        return (name, Step("result")), receiver
    if kind in CALLS:
        return (Step("result"),), child(node, "function")
    if kind in _MEMBERS:
        member = _named("member", child(node, "field", "name") or node)
        is_arrow = text_of(child(node, "operator")) == "->"
        return (Step("element"), member) if is_arrow else (member,), node.children[0]
    if kind == "member_binding_expression":
        return (_named("member", child(node, "name") or node),), _condition_of(node)
    if kind in _ELEMENTS or (kind == "pointer_expression" and node.children[0].type == "*"):
        return (Step("element"),), first
    if kind in _ARITHMETIC:
        return (Step("arithmetic"),), first
    if kind == "argument" and child(node, "name"):  # it may be in any place
        return (), None
    return (), (first or node.children[-1]) if kind in _WRAPPERS else None


def _condition_of(binding: "Node") -> "Node | None":
    """Find the `a` of C#'s `a?.b`, which the tree keeps above the `.b`."""
    node = binding.parent
    while node and node.start_byte == binding.start_byte:
        node = node.parent
    return node and child(node, "condition")


def _named(kind: str, node: "Node") -> Step:
    name = text_of(node).partition("<")[0].strip()
    return Step("name" if kind == "name" else "member", name, node.start_byte)

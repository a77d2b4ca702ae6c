package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
)

func scalarOf(of types.Type) scalar { return scalar(types.Default(of).Underlying().String()) }

func (t *tracer) values(expressions []ast.Expr) (all group) {
	for _, e := range expressions {
		all = append(all, t.value(e))
	}
	return all
}

func (t *tracer) value(e ast.Expr) value {
	if known := t.pkg.TypesInfo.Types[e]; known.Value != nil {
		return t.constant(known.Value, known.Type)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return t.value(e.X)
	case *ast.Ident:
		if v, ok := t.variables[t.pkg.TypesInfo.ObjectOf(e)]; ok {
			return v
		}
	case *ast.BinaryExpr:
		return t.binary(e, e.Op, t.value(e.X), t.value(e.Y))
	case *ast.UnaryExpr:
		if e.Op == token.AND { // nothing is written through a pointer
			return t.value(e.X)
		}
		if e.Op == token.SUB {
			return t.binary(e, token.SUB, t.zero(t.typeOf(e)), t.value(e.X))
		}
	case *ast.CompositeLit:
		return t.composite(e)
	case *ast.SelectorExpr:
		return t.selection(e)
	case *ast.IndexExpr:
		return t.element(e)
	case *ast.CallExpr:
		return t.call(e)
	}
	t.refuse(e, "a formula cannot have this expression")
	return nil
}

func (t *tracer) constant(c constant.Value, of types.Type) value {
	kind := scalarOf(of)
	if kind == float {
		f, _ := constant.Float32Val(c)
		return t.node(expression{op: literal, kind: float, number: math.Float32bits(f)})
	}
	if c.Kind() == constant.Bool {
		return constant.BoolVal(c)
	}
	n, _ := constant.Int64Val(constant.ToInt(c))
	if kind == signed || kind == word {
		return t.node(expression{op: literal, kind: kind, number: uint32(n)})
	}
	return index{offset: int(n)}
}

func (t *tracer) composite(e *ast.CompositeLit) group {
	members := t.zero(t.typeOf(e)).(group)
	for i, element := range e.Elts {
		if pair, isKeyed := element.(*ast.KeyValueExpr); isKeyed {
			fields := slices.Collect(t.typeOf(e).Underlying().(*types.Struct).Fields())
			i = slices.IndexFunc(fields, func(f *types.Var) bool { return f.Name() == pair.Key.(*ast.Ident).Name })
			element = pair.Value
		}
		members[i] = t.value(element)
	}
	return members
}

func (t *tracer) selection(e *ast.SelectorExpr) value {
	path := t.pkg.TypesInfo.Selections[e].Index()
	if len(path) > 1 {
		t.refuse(e, "a formula cannot use embedded fields")
	}
	owner, isMember := t.value(e.X).(member)
	if !isMember {
		return t.value(e.X).(group)[path[0]]
	}
	field, offset := owner.path+e.Sel.Name, owner.offset+typeName(t.typeOf(e.X))+"_"+e.Sel.Name
	t.offsets[field] = offset
	switch of := t.typeOf(e).Underlying().(type) {
	case *types.Struct:
		return member{field + ".", offset + "+"}
	case *types.Slice:
		return slice{field, scalarOf(of.Elem())}
	}
	return t.node(expression{op: uniform, kind: scalarOf(t.typeOf(e)), field: field})
}

// typeName returns the name of a struct's type, given that or a pointer to it.
func typeName(of types.Type) string {
	if pointer, ok := of.(*types.Pointer); ok {
		of = pointer.Elem()
	}
	return of.(*types.Named).Obj().Name()
}

func (t *tracer) element(e *ast.IndexExpr) value {
	at := t.value(e.Index)
	from, isSlice := t.value(e.X).(slice)
	if !isSlice {
		return t.value(e.X).(group)[at.(index).offset]
	}
	if at, isIndex := at.(index); isIndex && at.base != fromValue {
		p := place{cursor{from.field, at.base}, at.offset}
		if i := slices.IndexFunc(t.stores, func(s store) bool { return s.place == p }); i >= 0 {
			return t.stores[i].value
		}
		return t.node(expression{op: loadLanes, kind: from.kind, place: p})
	}
	indices, isNode := at.(*node)
	offset := 0
	if isNode && indices.op == addWord && indices.args[1].op == literal {
		indices, offset = indices.args[0], int(int32(indices.args[1].number))
	}
	if !isNode || indices.op != loadLanes {
		t.refuse(e, "an index must be i, x or a slice's value, plus a constant")
	}
	p := place{cursor{from.field, fromValue}, offset}
	return t.node(expression{op: stretch, kind: from.kind, args: [4]*node{indices}, place: p, indices: indices.place})
}

var (
	floatOperations = map[token.Token]*operation{
		token.ADD: addFloat, token.SUB: subFloat, token.MUL: mulFloat, token.QUO: divFloat,
	}
	wordOperations = map[token.Token]*operation{
		token.ADD: addWord, token.SUB: subWord, token.MUL: mulWord,
		token.AND: andWord, token.OR: orWord, token.XOR: xorWord,
	}
)

func (t *tracer) binary(at ast.Node, op token.Token, left, right value) value {
	switch a := left.(type) {
	case index:
		return indexed(op, a, right.(index))
	case condition:
		b := right.(condition)
		if op == token.LAND {
			return condition(func(yes, no *node) *node { return a(b(yes, no), no) })
		}
		return condition(func(yes, no *node) *node { return a(yes, b(yes, no)) })
	}
	a := left.(*node)
	b, _ := right.(*node)
	switch {
	case (op == token.SHL || op == token.SHR) && count(right) == 0:
		return a
	case op == token.SHL && a.op == literal:
		return t.node(expression{op: literal, kind: a.kind, number: a.number << count(right)})
	case op == token.SHL:
		return t.node(expression{op: shiftLeft, kind: a.kind, args: [4]*node{a}, number: count(right)})
	case op == token.SHR && a.kind == word:
		return t.node(expression{op: shiftRight, kind: a.kind, args: [4]*node{a}, number: count(right)})
	case op == token.AND_NOT && b.op == literal:
		return t.apply(andWord, a.kind, a, t.node(expression{op: literal, kind: b.kind, number: ^b.number}))
	case a.kind == float && floatOperations[op] != nil:
		return t.apply(floatOperations[op], float, a, b)
	case a.kind != float && wordOperations[op] != nil:
		return t.apply(wordOperations[op], a.kind, a, b)
	}
	return t.comparison(at, op, a, b)
}

func count(shift value) uint32 {
	if n, isNode := shift.(*node); isNode {
		return n.number
	}
	return uint32(shift.(index).offset)
}

// indexed works out an operation on two ints while tracing.
func indexed(op token.Token, a, b index) value {
	x, y := constant.MakeInt64(int64(a.offset)), constant.MakeInt64(int64(b.offset))
	if op.Precedence() == token.EQL.Precedence() {
		return constant.Compare(x, op, y)
	}
	if op == token.SHL || op == token.SHR {
		n, _ := constant.Int64Val(constant.Shift(x, op, uint(b.offset)))
		return index{offset: int(n)}
	}
	if op == token.QUO {
		op = token.QUO_ASSIGN // which stands for whole numbers
	}
	n, _ := constant.Int64Val(constant.BinaryOp(x, op, y))
	return index{a.base + b.base, int(n)}
}

// comparison takes a >= b to be !(a < b), which differs only for NaNs.
func (t *tracer) comparison(at ast.Node, op token.Token, a, b *node) condition {
	if op == token.GTR || op == token.LEQ {
		a, b = b, a
	}
	choices := map[scalar]*operation{float: ifLess, signed: ifLessSigned}
	if op == token.EQL || op == token.NEQ {
		choices = map[scalar]*operation{float: ifEqual, signed: ifEqualWord, word: ifEqualWord}
	}
	if op.Precedence() != token.EQL.Precedence() || choices[a.kind] == nil {
		t.refuse(at, "a formula cannot have "+op.String()+" for "+string(a.kind))
	}
	return func(yes, no *node) *node {
		if op == token.LEQ || op == token.GEQ || op == token.NEQ {
			yes, no = no, yes
		}
		return t.apply(choices[a.kind], yes.kind, a, b, yes, no)
	}
}

// intrinsics are the functions of one instruction, with the types of their results.
var intrinsics = map[string]struct {
	op   *operation
	kind scalar
}{
	"num.Sqrt": {squareRoot, float}, "num.Floor": {floor, float},
	"math.Float32bits": {bitsOf, word}, "math.Float32frombits": {fromBits, float},
}

func (t *tracer) call(e *ast.CallExpr) value {
	args := t.values(e.Args)
	if t.pkg.TypesInfo.Types[e.Fun].IsType() {
		return t.convert(e, args[0])
	}
	name, isPlain := e.Fun.(*ast.Ident)
	if !isPlain {
		selector := e.Fun.(*ast.SelectorExpr)
		name = selector.Sel
		if t.pkg.TypesInfo.Selections[selector] != nil {
			args = slices.Insert(args, 0, t.value(selector.X))
		}
	}
	callee := t.pkg.TypesInfo.Uses[name]
	if callee.Pkg() == nil {
		return t.extreme(e, name.Name, args)
	}
	if intrinsic, ok := intrinsics[callee.Pkg().Name()+"."+name.Name]; ok {
		return t.apply(intrinsic.op, intrinsic.kind, args[0].(*node))
	}
	return t.inline(t.functions[callee], args)
}

func (t *tracer) extreme(at ast.Node, name string, args group) *node {
	result := args[0].(*node)
	op := map[string]*operation{
		"min float32": minFloat, "max float32": maxFloat, "min int32": minSigned, "max int32": maxSigned,
	}[name+" "+string(result.kind)]
	if op == nil {
		t.refuse(at, "a formula cannot have "+name+" for "+string(result.kind))
	}
	for _, arg := range args[1:] {
		result = t.apply(op, result.kind, result, arg.(*node))
	}
	return result
}

func (t *tracer) convert(e *ast.CallExpr, v value) value {
	if n, isIndex := v.(index); isIndex && n.base == fromValue {
		return t.constant(constant.MakeInt64(int64(n.offset)), t.typeOf(e))
	}
	from, isNode := v.(*node)
	switch to := scalarOf(t.typeOf(e)); {
	case !isNode:
	case from.kind == to:
		return from
	case from.kind == signed && to == float:
		return t.apply(toFloat, to, from)
	case from.kind == float && to == signed:
		return t.apply(truncate, to, from)
	case from.kind != float && (to == signed || to == word):
		return t.apply(retype, to, from)
	}
	t.refuse(e, "a formula converts only between float32 and int32, and between int32 and uint32")
	return nil
}

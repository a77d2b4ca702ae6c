package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"log"
	"maps"
	"slices"
)

// A value is what an expression stands for while a formula is traced. It is a *node, or one of the types below.
type value any

type (
	// An index is an int: a constant, or that far from i or x.
	index struct {
		base   base
		offset int
	}
	// A condition picks one of two nodes.
	condition func(yes, no *node) *node
	// A group is an array, a struct, or several results.
	group []value
	// A member is the kernel, or a struct within it. The path leads to its fields, as in "heights.".
	member struct{ path, offset string }
	// A slice is one of those fields.
	slice struct {
		field string
		kind  scalar
	}
)

// A tracer runs one call of a function on nodes in place of numbers.
type tracer struct {
	*kernel
	function
	functions map[types.Object]function
	variables map[types.Object]value
	// depth counts the ifs around the present statement, but for those that are settled while tracing.
	depth int
}

// trace returns the kernel whose formula is f.
func trace(f function, functions map[types.Object]function) *kernel {
	name := typeName(f.pkg.TypesInfo.TypeOf(f.Recv.List[0].Type))
	k := &kernel{name: name, known: map[expression]*node{}, offsets: map[string]string{}}
	t := &tracer{kernel: k, functions: functions}
	t.inline(f, group{member{}, index{base: fromFirst}, index{base: fromZero}})
	k.finish()
	return k
}

func (t *tracer) refuse(at ast.Node, why string) {
	log.Fatalf("%s: %s", t.pkg.Fset.Position(at.Pos()), why)
}

// inline traces a function's body, given its receiver, if it has one, and its arguments.
func (t *tracer) inline(f function, args group) value {
	call := &tracer{kernel: t.kernel, function: f, functions: t.functions, depth: t.depth}
	call.variables = map[types.Object]value{}
	signature := f.pkg.TypesInfo.Defs[f.Name].Type().(*types.Signature)
	parameters := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		parameters = slices.Insert(parameters, 0, signature.Recv())
	}
	for i, parameter := range parameters {
		call.variables[parameter] = args[i]
	}
	for result := range signature.Results().Variables() {
		call.variables[result] = call.zero(result.Type())
	}
	body := f.Body.List
	last, returns := body[len(body)-1].(*ast.ReturnStmt)
	if !returns {
		call.block(body)
		return nil
	}
	call.block(body[:len(body)-1])
	results := call.values(last.Results)
	if len(results) == 1 {
		return results[0]
	}
	return results
}

func (t *tracer) block(statements []ast.Stmt) {
	for _, s := range statements {
		t.statement(s)
	}
}

func (t *tracer) statement(s ast.Stmt) {
	switch s := s.(type) {
	case nil:
	case *ast.BlockStmt:
		t.block(s.List)
	case *ast.ExprStmt:
		t.value(s.X)
	case *ast.DeclStmt:
		t.declare(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		t.assignment(s)
	case *ast.IfStmt:
		t.branch(s)
	case *ast.RangeStmt:
		t.loop(s)
	default:
		t.refuse(s, "a formula cannot have this statement")
	}
}

func (t *tracer) declare(d *ast.GenDecl) {
	if d.Tok != token.VAR {
		return
	}
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		for i, name := range spec.Names {
			if spec.Values == nil {
				t.assign(name, t.zero(t.typeOf(name)))
			} else {
				t.assign(name, t.value(spec.Values[i]))
			}
		}
	}
}

func (t *tracer) assignment(s *ast.AssignStmt) {
	values := t.values(s.Rhs)
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		values[0] = t.binary(s, s.Tok-token.ADD_ASSIGN+token.ADD, t.value(s.Lhs[0]), values[0])
	}
	if len(s.Lhs) > len(values) {
		values = values[0].(group)
	}
	for i, target := range s.Lhs {
		t.assign(target, values[i])
	}
}

func (t *tracer) assign(target ast.Expr, v value) {
	setMember := func(owner ast.Expr, i int) {
		members := slices.Clone(t.value(owner).(group))
		members[i] = v
		t.assign(owner, members)
	}
	switch target := target.(type) {
	case *ast.Ident:
		t.variables[t.pkg.TypesInfo.ObjectOf(target)] = v
	case *ast.SelectorExpr:
		setMember(target.X, t.pkg.TypesInfo.Selections[target].Index()[0])
	case *ast.IndexExpr:
		at := t.value(target.Index).(index)
		to, isSlice := t.value(target.X).(slice)
		if !isSlice {
			setMember(target.X, at.offset)
			return
		}
		if t.depth > 0 {
			t.refuse(target, "a slice cannot be written within an if")
		}
		p := place{cursor{to.field, at.base}, at.offset}
		t.stores = slices.DeleteFunc(t.stores, func(s store) bool { return s.place == p })
		t.stores = append(t.stores, store{p, v.(*node)})
	default:
		t.refuse(target, "a formula cannot assign to this")
	}
}

// branch traces both sides of an if, and then picks between what they have assigned.
func (t *tracer) branch(s *ast.IfStmt) {
	t.statement(s.Init)
	test := t.value(s.Cond)
	if holds, isSettled := test.(bool); isSettled {
		if holds {
			t.statement(s.Body)
		} else {
			t.statement(s.Else)
		}
		return
	}
	before := t.variables
	side := func(body ast.Stmt) map[types.Object]value {
		t.variables = maps.Clone(before)
		t.depth++
		t.statement(body)
		t.depth--
		return t.variables
	}
	yes, no := side(s.Body), side(s.Else)
	t.variables = before
	byPosition := func(a, b types.Object) int { return int(position(a) - position(b)) }
	for _, variable := range slices.SortedFunc(maps.Keys(before), byPosition) {
		before[variable] = pick(test.(condition), yes[variable], no[variable])
	}
}

func position(variable types.Object) token.Pos {
	if variable == nil { // as for _
		return token.NoPos
	}
	return variable.Pos()
}

func pick(test condition, yes, no value) value {
	switch yes := yes.(type) {
	case *node:
		if yes != no {
			return test(yes, no.(*node))
		}
	case group:
		picked := make(group, len(yes))
		for i := range yes {
			picked[i] = pick(test, yes[i], no.(group)[i])
		}
		return picked
	case index:
		if yes != no {
			log.Fatal("an int cannot be assigned within an if")
		}
	}
	return yes
}

// loop traces the body once for each turn.
func (t *tracer) loop(s *ast.RangeStmt) {
	over := t.value(s.X)
	members, _ := over.(group)
	if count, isCount := over.(index); isCount {
		members = make(group, count.offset)
	}
	for i, member := range members {
		if s.Key != nil {
			t.assign(s.Key, index{offset: i})
		}
		if s.Value != nil {
			t.assign(s.Value, member)
		}
		t.statement(s.Body)
	}
}

func (t *tracer) typeOf(e ast.Expr) types.Type { return t.pkg.TypesInfo.TypeOf(e) }

func (t *tracer) zero(of types.Type) value {
	var members group
	switch of := of.Underlying().(type) {
	case *types.Array:
		members = slices.Repeat(group{t.zero(of.Elem())}, int(of.Len()))
	case *types.Struct:
		for field := range of.Fields() {
			members = append(members, t.zero(field.Type()))
		}
	default:
		return t.constant(constant.MakeInt64(0), of)
	}
	return members
}

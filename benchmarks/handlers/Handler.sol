// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {StandInToken} from "./StandInToken.sol";

interface Vm {
    function warp(uint256 time) external;
    function deal(address account, uint256 balance) external;
}

contract Actor {
    Handler private immutable handler = Handler(msg.sender);

    function run(address target, uint256 value, bytes calldata data) external returns (bytes memory) {
        (bool ok, bytes memory answer) = target.call{value: value}(data);
        require(ok);
        return answer;
    }

    receive() external payable {
        handler.paid();
    }
}

/// Three users, who can wait, give and re-enter. It is also the owner of the contract under test.
/// A pair's handler offers every function of its contract as an action `(who, a, b)`, with bounded arguments.
abstract contract Handler {
    Vm internal constant vm = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);

    Actor[3] internal actors = [new Actor(), new Actor(), new Actor()];
    address internal target;
    StandInToken internal token = new StandInToken();
    /// Gifts must not hide a shortfall.
    uint256 internal given;
    bytes private reaction;

    function actions() public pure virtual returns (bytes4[] memory);

    function holds() external view virtual returns (bool);

    function wait(uint256 span) external {
        vm.warp(block.timestamp + span % 60 days);
    }

    function give(uint256 who, uint256 amount) external {
        amount %= token.totalSupply() == 0 ? 100 ether : 1e24;
        given += amount;
        if (token.totalSupply() == 0) vm.deal(target, target.balance + amount);
        else actors[who % 3].run(address(token), 0, abi.encodeCall(token.transfer, (target, amount)));
    }

    /// The next user to be paid takes this action meanwhile.
    function reenter(uint256 action, uint256 a, uint256 b) external {
        bytes4[] memory all = actions();
        reaction = abi.encode(all[action % all.length], a, b);
    }

    function paid() external {
        if (reaction.length == 0) return;
        (bytes4 action, uint256 a, uint256 b) = abi.decode(reaction, (bytes4, uint256, uint256));
        delete reaction;
        uint256 who;
        while (address(actors[who]) != msg.sender) ++who;
        (bool ok,) = address(this).call(abi.encodeWithSelector(action, who, a, b));
        ok;
    }

    function user(uint256 who) internal view returns (address) {
        return address(actors[who % 3]);
    }

    function call(uint256 who, bytes memory data) internal returns (bytes memory) {
        return actors[who % 3].run(target, 0, data);
    }

    function pay(uint256 who, uint256 value, bytes memory data) internal returns (bytes memory) {
        vm.deal(user(who), value);
        return actors[who % 3].run(target, value, data);
    }

    function fundUsers(uint256 amount) internal {
        for (uint256 who; who < 3; ++who) {
            token.mint(user(who), amount);
            actors[who].run(address(token), 0, abi.encodeCall(token.approve, (target, type(uint256).max)));
        }
    }

    /// A withdrawal is mostly of what she has, and now and then of anything that the contract holds.
    function amountOf(uint256 seed, uint256 hers, uint256 all) internal pure returns (uint256) {
        return seed % 4 == 0 ? seed / 4 % (all + 1) : seed / 4 % (hers + 1);
    }

    function sum(function(address) external view returns (uint256) book) internal view returns (uint256) {
        return book(user(0)) + book(user(1)) + book(user(2));
    }
}

abstract contract Invariant {
    struct Selection {
        address addr;
        bytes4[] selectors;
    }

    Handler private handler;

    function make() internal virtual returns (Handler);

    function setUp() public {
        handler = make();
    }

    function targetContracts() public view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(handler);
    }

    /// Else forge may send from the contract under test, and disturb its balance.
    function targetSenders() public pure returns (address[] memory senders) {
        senders = new address[](1);
        senders[0] = address(0x10000);
    }

    function targetSelectors() public view returns (Selection[] memory selections) {
        bytes4[] memory own = handler.actions();
        bytes4[] memory all = new bytes4[](own.length + 3);
        (all[0], all[1], all[2]) = (Handler.wait.selector, Handler.give.selector, Handler.reenter.selector);
        for (uint256 i; i < own.length; ++i) all[i + 3] = own[i];
        selections = new Selection[](1);
        selections[0] = Selection(address(handler), all);
    }

    function invariant_holds() public view {
        require(handler.holds(), "the invariant is broken");
    }
}

// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract OutcomeMarket {
    struct Market { address resolver; uint256 fullSet; uint256 closesAt; uint256 winner; }

    IERC20 public immutable collateral;
    Market[] public markets;
    mapping(uint256 => mapping(uint256 => mapping(address => uint256))) public balanceOf;

    event Created(uint256 indexed id, string question);
    event Resolved(uint256 indexed id, uint8 outcome);

    constructor(IERC20 collateral_) {
        collateral = collateral_;
    }

    function create(string calldata question, address resolver, uint8 outcomes, uint256 closesAt) external {
        require(outcomes >= 2 && outcomes <= 32, "outcomes");
        require(resolver != address(0) && closesAt > block.timestamp, "input");
        markets.push(Market(resolver, (uint256(1) << outcomes) - 1, closesAt, 0));
        emit Created(markets.length - 1, question);
    }

    function split(uint256 id, uint256[] calldata sets, uint256 amount) external {
        require(markets[id].winner == 0, "resolved");
        _checkPartition(markets[id].fullSet, sets);
        require(collateral.transferFrom(msg.sender, address(this), amount), "transfer");
        for (uint256 i; i < sets.length; ++i) {
            balanceOf[id][sets[i]][msg.sender] += amount;
        }
    }

    function merge(uint256 id, uint256[] calldata sets, uint256 amount) external {
        _checkPartition(markets[id].fullSet, sets);
        for (uint256 i; i < sets.length; ++i) {
            balanceOf[id][sets[i]][msg.sender] -= amount;
        }
        require(collateral.transfer(msg.sender, amount), "transfer");
    }

    function transfer(uint256 id, uint256 set, address to, uint256 amount) external {
        require(to != address(0), "recipient");
        balanceOf[id][set][msg.sender] -= amount;
        balanceOf[id][set][to] += amount;
    }

    function resolve(uint256 id, uint8 outcome) external {
        Market storage m = markets[id];
        require(msg.sender == m.resolver, "not resolver");
        require(block.timestamp >= m.closesAt && m.winner == 0, "state");
        uint256 bit = uint256(1) << outcome;
        require(bit & m.fullSet != 0, "outcome");
        m.winner = bit;
        emit Resolved(id, outcome);
    }

    function redeem(uint256 id, uint256 set) external {
        require(markets[id].winner & set != 0, "not winning");
        uint256 amount = balanceOf[id][set][msg.sender];
        balanceOf[id][set][msg.sender] = 0;
        require(collateral.transfer(msg.sender, amount), "transfer");
    }

    function _checkPartition(uint256 fullSet, uint256[] calldata sets) private pure {
        require(sets.length >= 2, "length");
        uint256 covered;
        for (uint256 i; i < sets.length; ++i) {
            require(sets[i] > 0 && sets[i] < fullSet, "set");
            covered |= sets[i];
        }
        require(covered == fullSet, "incomplete");
    }
}

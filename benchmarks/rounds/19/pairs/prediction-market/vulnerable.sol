// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @notice Fully collateralised categorical markets.
contract OutcomeMarket {
    struct Market {
        bytes32 question;
        uint256 closesAt;
        uint8 outcomes;
        uint8 winner;
        bool resolved;
    }

    IERC20 public immutable collateral;
    address public immutable resolver;
    Market[] public markets;
    mapping(uint256 => mapping(uint8 => mapping(address => uint256))) public holdings;

    event Resolved(uint256 indexed id, uint8 winner);

    constructor(IERC20 collateral_, address resolver_) {
        collateral = collateral_;
        resolver = resolver_;
    }

    function create(bytes32 question, uint8 outcomes, uint256 closesAt) external returns (uint256 id) {
        require(msg.sender == resolver, "not resolver");
        require(outcomes >= 2 && outcomes <= 16, "bad outcome count");
        require(closesAt > block.timestamp, "bad close");
        id = markets.length;
        markets.push(Market(question, closesAt, outcomes, 0, false));
    }

    function splitSet(uint256 id, uint256 amount) external {
        Market memory m = markets[id];
        require(block.timestamp < m.closesAt, "closed");
        require(collateral.transferFrom(msg.sender, address(this), amount), "transfer failed");
        for (uint8 i; i < m.outcomes; ++i) {
            holdings[id][i][msg.sender] += amount;
        }
    }

    function mergeSet(uint256 id, uint8[] calldata legs, uint256 amount) external {
        Market memory m = markets[id];
        require(!m.resolved, "resolved");
        require(legs.length == m.outcomes, "incomplete set");
        for (uint256 i; i < legs.length; ++i) {
            require(legs[i] < m.outcomes, "bad outcome");
            holdings[id][legs[i]][msg.sender] -= amount;
        }
        require(collateral.transfer(msg.sender, amount), "transfer failed");
    }

    function transferOutcome(uint256 id, uint8 outcome, address to, uint256 amount) external {
        require(to != address(0), "zero recipient");
        holdings[id][outcome][msg.sender] -= amount;
        holdings[id][outcome][to] += amount;
    }

    function resolve(uint256 id, uint8 winner) external {
        Market storage m = markets[id];
        require(msg.sender == resolver, "not resolver");
        require(block.timestamp >= m.closesAt && !m.resolved, "cannot resolve");
        require(winner < m.outcomes, "bad outcome");
        m.winner = winner;
        m.resolved = true;
        emit Resolved(id, winner);
    }

    function redeem(uint256 id) external {
        Market memory m = markets[id];
        require(m.resolved, "not resolved");
        uint256 amount = holdings[id][m.winner][msg.sender];
        require(amount > 0, "nothing to redeem");
        holdings[id][m.winner][msg.sender] = 0;
        require(collateral.transfer(msg.sender, amount), "transfer failed");
    }
}

// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

contract OutcomeMarket {
    using SafeERC20 for IERC20;

    struct Market {
        address resolver;
        uint64 closesAt;
        uint8 outcomes;
        uint8 winner;
        bool resolved;
        bool voided;
    }

    uint256 public constant RESOLUTION_WINDOW = 30 days;

    IERC20 public immutable collateral;
    Market[] public markets;
    mapping(bytes32 => mapping(address => uint256)) public balanceOf;
    mapping(address => mapping(address => bool)) public isOperator;

    event Created(uint256 indexed id, string question);
    event Resolved(uint256 indexed id, uint8 winner);
    event SharesMoved(bytes32 indexed key, address indexed from, address indexed to, uint256 amount);

    constructor(IERC20 collateral_) {
        collateral = collateral_;
    }

    function keyOf(uint256 id, uint8 outcome) public pure returns (bytes32) {
        return keccak256(abi.encode(id, outcome));
    }

    function create(string calldata question, uint8 outcomes, uint64 closesAt, address resolver) external returns (uint256 id) {
        require(outcomes >= 2 && outcomes <= 16, "bad outcomes");
        require(closesAt > block.timestamp && resolver != address(0), "bad terms");
        id = markets.length;
        markets.push(Market(resolver, closesAt, outcomes, 0, false, false));
        emit Created(id, question);
    }

    function mintSet(uint256 id, uint256 amount) external {
        Market storage m = markets[id];
        require(block.timestamp < m.closesAt, "closed");
        collateral.safeTransferFrom(msg.sender, address(this), amount);
        for (uint8 i; i < m.outcomes; ++i) {
            balanceOf[keyOf(id, i)][msg.sender] += amount;
        }
    }

    function mergeSet(uint256 id, uint256 amount) external {
        Market storage m = markets[id];
        for (uint8 i; i < m.outcomes; ++i) {
            balanceOf[keyOf(id, i)][msg.sender] -= amount;
        }
        collateral.safeTransfer(msg.sender, amount);
    }

    function setOperator(address operator, bool approved) external {
        isOperator[msg.sender][operator] = approved;
    }

    function transferShares(bytes32 key, address from, address to, uint256 amount) external {
        require(from == msg.sender || isOperator[from][msg.sender], "not authorised");
        require(to != address(0), "zero address");
        mapping(address => uint256) storage book = balanceOf[key];
        (uint256 fromBalance, uint256 toBalance) = (book[from], book[to]);
        require(fromBalance >= amount && toBalance + amount <= type(uint128).max, "bad amount");
        book[from] = fromBalance - amount;
        book[to] += amount;
        emit SharesMoved(key, from, to, amount);
    }

    function resolve(uint256 id, uint8 winner) external {
        Market storage m = markets[id];
        require(msg.sender == m.resolver, "not resolver");
        require(block.timestamp >= m.closesAt && !m.resolved && winner < m.outcomes, "cannot resolve");
        m.resolved = true;
        m.winner = winner;
        emit Resolved(id, winner);
    }

    function voidMarket(uint256 id) external {
        Market storage m = markets[id];
        require(!m.resolved && block.timestamp > m.closesAt + RESOLUTION_WINDOW, "cannot void");
        m.resolved = true;
        m.voided = true;
    }

    function redeem(uint256 id, uint8 outcome) external {
        Market storage m = markets[id];
        require(m.resolved && outcome < m.outcomes, "not redeemable");
        require(m.voided || outcome == m.winner, "losing outcome");
        bytes32 key = keyOf(id, outcome);
        uint256 amount = balanceOf[key][msg.sender];
        balanceOf[key][msg.sender] = 0;
        collateral.safeTransfer(msg.sender, m.voided ? amount / m.outcomes : amount);
    }
}

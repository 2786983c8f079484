// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Parimutuel yes/no markets resolved by an external resolver.
contract PredictionPools is ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum Outcome { Open, Yes, No, Void }

    struct Market {
        uint256 closesAt;
        uint256 yesPool;
        uint256 noPool;
        Outcome outcome;
    }

    uint256 public constant RESOLUTION_WINDOW = 14 days;
    IERC20 public immutable token;
    address public immutable resolver;

    uint256 public marketCount;
    mapping(uint256 => Market) public markets;
    mapping(uint256 => mapping(address => uint256)) public yesStake;
    mapping(uint256 => mapping(address => uint256)) public noStake;

    event Created(uint256 indexed id, string question);

    constructor(IERC20 token_, address resolver_) {
        token = token_;
        resolver = resolver_;
    }

    function create(string calldata question, uint256 closesAt) external returns (uint256 id) {
        require(msg.sender == resolver, "not resolver");
        require(closesAt > block.timestamp && closesAt < block.timestamp + 730 days, "bad close");
        id = ++marketCount;
        markets[id].closesAt = closesAt;
        emit Created(id, question);
    }

    function predict(uint256 id, bool yes, uint256 amount) external nonReentrant {
        Market storage m = markets[id];
        require(block.timestamp < m.closesAt && amount > 0, "closed");
        if (yes) {
            m.yesPool += amount;
            yesStake[id][msg.sender] += amount;
        } else {
            m.noPool += amount;
            noStake[id][msg.sender] += amount;
        }
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function resolve(uint256 id, Outcome outcome) external {
        Market storage m = markets[id];
        require(msg.sender == resolver, "not resolver");
        require(m.closesAt != 0 && block.timestamp >= m.closesAt, "not closed");
        require(m.outcome == Outcome.Open && outcome != Outcome.Open, "bad outcome");
        m.outcome = m.yesPool == 0 || m.noPool == 0 ? Outcome.Void : outcome;
    }

    function expire(uint256 id) external {
        Market storage m = markets[id];
        require(m.closesAt != 0 && block.timestamp > m.closesAt + RESOLUTION_WINDOW, "too early");
        m.outcome = Outcome.Void;
    }

    function claim(uint256 id) external nonReentrant returns (uint256 payout) {
        Market storage m = markets[id];
        require(m.outcome != Outcome.Open, "unresolved");
        uint256 yes = yesStake[id][msg.sender];
        uint256 no = noStake[id][msg.sender];
        delete yesStake[id][msg.sender];
        delete noStake[id][msg.sender];
        uint256 pot = m.yesPool + m.noPool;
        if (m.outcome == Outcome.Yes) payout = yes * pot / m.yesPool;
        else if (m.outcome == Outcome.No) payout = no * pot / m.noPool;
        else payout = yes + no;
        if (payout > 0) token.safeTransfer(msg.sender, payout);
    }
}

// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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

/// @notice Parimutuel yes/no markets. Anyone may open one and name its resolver.
contract OutcomeMarkets {
    using SafeERC20 for IERC20;

    enum Result { Pending, Yes, No, Void }

    struct Market {
        address resolver;
        uint64 closesAt;
        Result result;
        uint256 yesPool;
        uint256 noPool;
    }

    struct Stake {
        uint256 yes;
        uint256 no;
    }

    uint256 public constant RESOLUTION_WINDOW = 14 days;

    IERC20 public immutable token;
    Market[] public markets;
    mapping(uint256 => mapping(address => Stake)) public stakes;

    event Opened(uint256 indexed id, address indexed resolver, string question);
    event Resolved(uint256 indexed id, Result result);

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(string calldata question, address resolver, uint64 closesAt) external returns (uint256 id) {
        require(resolver != address(0) && closesAt > block.timestamp, "bad market");
        id = markets.length;
        markets.push(Market(resolver, closesAt, Result.Pending, 0, 0));
        emit Opened(id, resolver, question);
    }

    function bet(uint256 id, bool yes, uint256 amount) external {
        Market storage m = markets[id];
        require(block.timestamp < m.closesAt, "closed");
        Stake storage s = stakes[id][msg.sender];
        if (yes) {
            m.yesPool += amount;
            s.yes += amount;
        } else {
            m.noPool += amount;
            s.no += amount;
        }
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function resolve(uint256 id, Result result) external {
        Market storage m = markets[id];
        require(msg.sender == m.resolver, "not resolver");
        require(block.timestamp >= m.closesAt, "still open");
        require(m.result == Result.Pending && result != Result.Pending, "bad result");
        m.result = (m.yesPool == 0 || m.noPool == 0) ? Result.Void : result;
        emit Resolved(id, m.result);
    }

    function expire(uint256 id) external {
        Market storage m = markets[id];
        require(m.result == Result.Pending, "resolved");
        require(block.timestamp > uint256(m.closesAt) + RESOLUTION_WINDOW, "too early");
        m.result = Result.Void;
        emit Resolved(id, Result.Void);
    }

    function payoutOf(uint256 id, address account) public view returns (uint256) {
        Market storage m = markets[id];
        Stake storage s = stakes[id][account];
        require(m.result != Result.Pending, "pending");
        if (m.result == Result.Void) return s.yes + s.no;
        uint256 pot = m.yesPool + m.noPool;
        return m.result == Result.Yes ? s.yes * pot / m.yesPool : s.no * pot / m.noPool;
    }

    function redeem(uint256 id) external returns (uint256 amount) {
        amount = payoutOf(id, msg.sender);
        delete stakes[id][msg.sender];
        token.safeTransfer(msg.sender, amount);
    }

    function redeemMany(uint256[] calldata ids) external returns (uint256 amount) {
        for (uint256 i; i < ids.length; ++i) {
            amount += payoutOf(ids[i], msg.sender);
        }
        for (uint256 i; i < ids.length; ++i) {
            delete stakes[ids[i]][msg.sender];
        }
        token.safeTransfer(msg.sender, amount);
    }
}

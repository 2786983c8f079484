// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract BinaryMarket {
    using SafeTransfer for IERC20;

    enum Answer { None, Yes, No, Void }

    uint256 public constant BOND = 1_000e6;
    uint256 public constant LIVENESS = 2 hours;
    IERC20 public immutable usdc;
    /// @notice Court that rules on challenges after a three-day vote.
    address public immutable arbiter;
    uint256 public immutable eventTime;
    Answer public proposed;
    Answer public result;
    address public proposer;
    address public challenger;
    uint256 public proposedAt;
    mapping(address => mapping(bool => uint256)) public shares;
    mapping(address => uint256) public bondCredit;

    constructor(IERC20 usdc_, address arbiter_, uint256 eventTime_) {
        usdc = usdc_;
        arbiter = arbiter_;
        eventTime = eventTime_;
    }

    function split(uint256 amount) external {
        require(result == Answer.None, "resolved");
        usdc.safeTransferFrom(msg.sender, address(this), amount);
        shares[msg.sender][true] += amount;
        shares[msg.sender][false] += amount;
    }

    function combine(uint256 amount) external {
        shares[msg.sender][true] -= amount;
        shares[msg.sender][false] -= amount;
        usdc.safeTransfer(msg.sender, amount);
    }

    function transfer(address to, bool side, uint256 amount) external {
        shares[msg.sender][side] -= amount;
        shares[to][side] += amount;
    }

    function propose(Answer answer) external {
        require(block.timestamp >= eventTime && proposed == Answer.None && answer != Answer.None, "not allowed");
        proposed = answer;
        proposer = msg.sender;
        proposedAt = block.timestamp;
        usdc.safeTransferFrom(msg.sender, address(this), BOND);
    }

    function challenge() external {
        require(proposed != Answer.None && challenger == address(0), "not allowed");
        require(block.timestamp < proposedAt + LIVENESS, "too late");
        challenger = msg.sender;
        usdc.safeTransferFrom(msg.sender, address(this), BOND);
    }

    function rule(Answer answer) external {
        require(msg.sender == arbiter && challenger != address(0), "not allowed");
        require(result == Answer.None && answer != Answer.None, "answer");
        result = answer;
        bondCredit[answer == proposed ? proposer : challenger] += BOND * 3 / 2;
        bondCredit[arbiter] += BOND / 2;
    }

    function finalize() external {
        require(proposed != Answer.None && result == Answer.None, "not pending");
        require(block.timestamp >= proposedAt + LIVENESS, "too early");
        result = proposed;
        bondCredit[proposer] += BOND;
    }

    function redeem() external {
        require(result != Answer.None, "unresolved");
        uint256 yes = shares[msg.sender][true];
        uint256 no = shares[msg.sender][false];
        uint256 amount = bondCredit[msg.sender];
        amount += result == Answer.Yes ? yes : result == Answer.No ? no : (yes + no) / 2;
        shares[msg.sender][true] = 0;
        shares[msg.sender][false] = 0;
        bondCredit[msg.sender] = 0;
        usdc.safeTransfer(msg.sender, amount);
    }
}

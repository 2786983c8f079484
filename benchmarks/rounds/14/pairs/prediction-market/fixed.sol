// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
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

interface IResolver {
    /// @return settled Whether the answer is final.
    /// @return yesShare Share of collateral paid to YES, scaled by 1e18.
    function answer(bytes32 question) external view returns (bool settled, uint256 yesShare);
}

/// @title Fully collateralised binary outcome positions
contract OutcomeMarkets is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Market {
        bytes32 question;
        uint256 closesAt;
        uint256 yesShare;
        bool resolved;
    }

    struct Holding {
        uint256 yes;
        uint256 no;
    }

    IERC20 public immutable collateral;
    IResolver public immutable resolver;
    Market[] public markets;
    mapping(uint256 => mapping(address => Holding)) public holdings;
    mapping(address => mapping(address => bool)) public isOperator;

    event Resolved(uint256 indexed id, uint256 yesShare);
    event Redeemed(address indexed account, uint256 payout);

    constructor(IERC20 collateral_, IResolver resolver_) {
        collateral = collateral_;
        resolver = resolver_;
    }

    function create(bytes32 question, uint256 closesAt) external returns (uint256 id) {
        require(closesAt > block.timestamp, "bad close");
        id = markets.length;
        markets.push(Market(question, closesAt, 0, false));
    }

    function split(uint256 id, uint256 amount) external nonReentrant {
        require(block.timestamp < markets[id].closesAt, "closed");
        Holding storage h = holdings[id][msg.sender];
        h.yes += amount;
        h.no += amount;
        collateral.safeTransferFrom(msg.sender, address(this), amount);
    }

    function merge(uint256 id, uint256 amount) external nonReentrant {
        Holding storage h = holdings[id][msg.sender];
        h.yes -= amount;
        h.no -= amount;
        collateral.safeTransfer(msg.sender, amount);
    }

    function setOperator(address operator, bool approved) external {
        isOperator[msg.sender][operator] = approved;
    }

    function move(uint256 id, address from, address to, uint256 yes, uint256 no) external nonReentrant {
        require(msg.sender == from || isOperator[from][msg.sender], "not authorised");
        require(to != address(0), "zero address");
        holdings[id][from].yes -= yes;
        holdings[id][from].no -= no;
        holdings[id][to].yes += yes;
        holdings[id][to].no += no;
    }

    function resolve(uint256 id) external {
        Market storage m = markets[id];
        require(!m.resolved && block.timestamp >= m.closesAt, "cannot resolve");
        (bool settled, uint256 yesShare) = resolver.answer(m.question);
        require(settled && yesShare <= 1e18, "no answer");
        m.resolved = true;
        m.yesShare = yesShare;
        emit Resolved(id, yesShare);
    }

    function previewRedeem(address account, uint256[] calldata ids) public view returns (uint256 payout) {
        for (uint256 i; i < ids.length; ++i) {
            Market storage m = markets[ids[i]];
            require(m.resolved, "unresolved");
            Holding storage h = holdings[ids[i]][account];
            payout += (h.yes * m.yesShare + h.no * (1e18 - m.yesShare)) / 1e18;
        }
    }

    function redeem(uint256[] calldata ids) external nonReentrant returns (uint256 payout) {
        payout = previewRedeem(msg.sender, ids);
        for (uint256 i; i < ids.length; ++i) {
            require(i == 0 || ids[i] > ids[i - 1], "unsorted");
            delete holdings[ids[i]][msg.sender];
        }
        collateral.safeTransfer(msg.sender, payout);
        emit Redeemed(msg.sender, payout);
    }
}

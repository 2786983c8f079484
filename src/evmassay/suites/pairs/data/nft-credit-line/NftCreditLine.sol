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

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
    function safeTransferFrom(address from, address to, uint256 id) external;
}

/// @notice Credit lines against one NFT collection. The feed quotes the floor in loan-token units.
contract NftCreditLine {
    using SafeERC20 for IERC20;

    uint256 public constant LTV_BPS = 4_000;
    uint256 public constant LIQUIDATION_BPS = 7_000;
    uint256 public constant DISCOUNT_BPS = 1_000;
    uint256 public constant FEE_BPS = 100;

    IERC721 public immutable collection;
    IERC20 public immutable loanToken;
    IAggregator public immutable floorFeed;
    address public immutable treasury;

    mapping(uint256 => address) public depositorOf;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debtOf;
    mapping(address => uint256) public surplusOf;
    uint256 public totalSurplus;

    constructor(IERC721 collection_, IERC20 loanToken_, IAggregator floorFeed_, address treasury_) {
        collection = collection_;
        loanToken = loanToken_;
        floorFeed = floorFeed_;
        treasury = treasury_;
    }

    function pledge(uint256[] calldata ids) external {
        for (uint256 i; i < ids.length; ++i) {
            collection.transferFrom(msg.sender, address(this), ids[i]);
            depositorOf[ids[i]] = msg.sender;
            pledged[msg.sender] += 1;
        }
    }

    function release(uint256[] calldata ids) external {
        require(_covered(msg.sender, pledged[msg.sender] - ids.length, LTV_BPS), "undercollateralized");
        for (uint256 i; i < ids.length; ++i) {
            require(depositorOf[ids[i]] == msg.sender, "not depositor");
            delete depositorOf[ids[i]];
            pledged[msg.sender] -= 1;
            collection.safeTransferFrom(address(this), msg.sender, ids[i]);
        }
    }

    function borrow(uint256 amount) external {
        require(amount <= available(), "no liquidity");
        debtOf[msg.sender] += amount + amount * FEE_BPS / 10_000;
        require(_covered(msg.sender, pledged[msg.sender], LTV_BPS), "undercollateralized");
        loanToken.safeTransfer(msg.sender, amount);
    }

    function repay(uint256 amount) external {
        loanToken.safeTransferFrom(msg.sender, address(this), amount);
        debtOf[msg.sender] -= amount;
    }

    function liquidate(uint256 id, uint256 maxCost) external {
        address account = depositorOf[id];
        require(!_covered(account, pledged[account], LIQUIDATION_BPS), "healthy");
        uint256 cost = floorPrice() * (10_000 - DISCOUNT_BPS) / 10_000;
        require(cost <= maxCost, "cost too high");
        uint256 repaid = cost < debtOf[account] ? cost : debtOf[account];
        delete depositorOf[id];
        pledged[account] -= 1;
        debtOf[account] -= repaid;
        surplusOf[account] += cost - repaid;
        totalSurplus += cost - repaid;
        loanToken.safeTransferFrom(msg.sender, address(this), cost);
        collection.transferFrom(address(this), msg.sender, id);
    }

    function claimSurplus() external {
        uint256 amount = surplusOf[msg.sender];
        surplusOf[msg.sender] = 0;
        totalSurplus -= amount;
        loanToken.safeTransfer(msg.sender, amount);
    }

    function defund(uint256 amount) external {
        require(msg.sender == treasury && amount <= available(), "cannot defund");
        loanToken.safeTransfer(treasury, amount);
    }

    function available() public view returns (uint256) {
        return loanToken.balanceOf(address(this)) - totalSurplus;
    }

    function floorPrice() public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = floorFeed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 days, "bad price");
        return uint256(answer);
    }

    function _covered(address account, uint256 items, uint256 bps) private view returns (bool) {
        uint256 debt = debtOf[account];
        return debt == 0 || debt * 10_000 <= items * floorPrice() * bps;
    }
}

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

/// @notice Batch auction: a fixed lot is shared pro rata among commitments if the reserve is met.
contract BatchSale {
    using SafeERC20 for IERC20;

    IERC20 public immutable saleToken;
    IERC20 public immutable payToken;
    address public immutable issuer;
    uint256 public immutable lot;
    uint256 public immutable reserve;
    uint256 public immutable endTime;

    bool public funded;
    bool public finalized;
    bool public issuerSettled;
    uint256 public totalCommitted;
    uint256 public raised;
    mapping(address => uint256) public committed;

    event Committed(address indexed account, uint256 amount);
    event Finalized(uint256 raised);

    constructor(IERC20 saleToken_, IERC20 payToken_, uint256 lot_, uint256 reserve_, uint256 endTime_) {
        require(lot_ > 0 && reserve_ > 0 && endTime_ > block.timestamp, "bad terms");
        saleToken = saleToken_;
        payToken = payToken_;
        issuer = msg.sender;
        lot = lot_;
        reserve = reserve_;
        endTime = endTime_;
    }

    function fund() external {
        require(msg.sender == issuer && !funded && !finalized, "cannot fund");
        funded = true;
        saleToken.safeTransferFrom(msg.sender, address(this), lot);
    }

    function commit(uint256 amount) external {
        require(funded && block.timestamp <= endTime, "not open");
        committed[msg.sender] += amount;
        totalCommitted += amount;
        payToken.safeTransferFrom(msg.sender, address(this), amount);
        emit Committed(msg.sender, amount);
    }

    function finalize() external {
        require(block.timestamp >= endTime, "still open");
        require(!finalized, "finalized");
        finalized = true;
        raised = totalCommitted;
        emit Finalized(raised);
    }

    function succeeded() public view returns (bool) {
        return finalized && raised >= reserve;
    }

    function claim() external {
        require(finalized, "not finalized");
        uint256 amount = committed[msg.sender];
        require(amount > 0, "nothing to claim");
        committed[msg.sender] = 0;
        if (succeeded()) saleToken.safeTransfer(msg.sender, lot * amount / raised);
        else payToken.safeTransfer(msg.sender, amount);
    }

    function settleIssuer() external {
        require(msg.sender == issuer, "not issuer");
        require(funded && finalized && !issuerSettled, "cannot settle");
        issuerSettled = true;
        if (succeeded()) payToken.safeTransfer(issuer, raised);
        else saleToken.safeTransfer(issuer, lot);
    }
}

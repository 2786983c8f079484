// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// @author Patience Pool contributors
/// @notice A commitment device. Savers who leave before their date pay a fee to those who stay.
contract PatiencePool {
    struct Saver {
        uint256 principal;
        uint256 freeAt;
        uint256 bonusMark;
    }

    uint256 public constant COMMITMENT = 120 days;
    uint256 public constant EXIT_FEE_PERCENT = 25;
    uint256 private constant SCALE = 1e36;

    address public immutable organiser = msg.sender;
    uint256 public unshared;
    uint256 public totalPrincipal;
    uint256 public bonusPerWei;
    mapping(address => Saver) public savers;

    event Joined(address indexed saver, uint256 amount, uint256 freeAt);
    event Left(address indexed saver, uint256 payout, uint256 fee);

    error AlreadySaving();
    error NotSaving();
    error AmountTooSmall();
    error PayoutFailed();

    /// @notice One commitment for each address at a time.
    function join() external payable {
        if (savers[msg.sender].principal != 0) revert AlreadySaving();
        if (msg.value < 0.001 ether) revert AmountTooSmall();
        savers[msg.sender] = Saver(msg.value, block.timestamp + COMMITMENT, bonusPerWei);
        totalPrincipal += msg.value;
        emit Joined(msg.sender, msg.value, block.timestamp + COMMITMENT);
    }

    /// @notice Her part of the fees paid since she joined.
    function bonusOf(address who) public view returns (uint256) {
        Saver storage saver = savers[who];
        return saver.principal * (bonusPerWei - saver.bonusMark) / SCALE;
    }

    /// @notice An early leaver gives up part of her principal and all of her bonus.
    function feeOf(address who) public view returns (uint256) {
        Saver storage saver = savers[who];
        if (block.timestamp >= saver.freeAt) return 0;
        return saver.principal * EXIT_FEE_PERCENT / 100 + bonusOf(who);
    }

    /// @dev With nobody left to share it, a fee goes to the organiser.
    function leave() external returns (uint256 payout) {
        uint256 principal = savers[msg.sender].principal;
        if (principal == 0) revert NotSaving();
        uint256 staying = totalPrincipal - principal;
        uint256 fee = feeOf(msg.sender);
        payout = principal + bonusOf(msg.sender) - fee;

        delete savers[msg.sender];
        totalPrincipal = staying;
        if (staying == 0) unshared += fee;
        else bonusPerWei += fee * SCALE / staying;
        emit Left(msg.sender, payout, fee);
        _pay(msg.sender, payout);
    }

    function payOrganiser() external {
        uint256 amount = unshared;
        unshared = 0;
        _pay(organiser, amount);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        if (!ok) revert PayoutFailed();
    }
}
